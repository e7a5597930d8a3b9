// The methods of SkulkNative. Most are one function of the C API, under its own name.
#include <fmt/format.h>

#include "runtime/bindings/godot/native/method_table.h"

namespace skulk::godot {
namespace {

using Self = NativeWorld&;
using Text = const char*;

/// The C API's way to name no archetype.
Text or_null(Text text) {
  return *text == 0 ? nullptr : text;
}

template <class Work>
std::string message_of(const Work& work) {
  try {
    work();
    return {};
  } catch (const Failure& failure) {
    return failure.message;
  }
}

template <class Function, class... Arguments>
Bytes bytes_from(Function function, Arguments... arguments) {
  const void* bytes = nullptr;
  std::size_t size = 0;
  must(function(arguments..., &bytes, &size));
  return Variant(std::span(static_cast<const std::byte*>(bytes), size));
}

template <class Items, class Value>
Dictionary by_name(const Items& items, const Value& value_of) {
  const Variant table = Variant::blank(Variant::Type::dictionary);
  for (const auto& item : items) table.call("set", {item.name, std::invoke(value_of, item)});
  return table;
}

template <class Field>
Method agent_field(Text name, Field skulk_agent_info::* field) {
  return query(name, [field](Self self, skulk_agent agent) {
    return answer_of<skulk_agent_info>(skulk_get_agent, self.world, agent).*field;
  });
}

template <class Field>
Method game_field(Text name, Field skulk_game::* field) {
  return query(name, [field](Self self) { return answer_of<skulk_game>(skulk_get_game, self.world).*field; });
}

template <class Field>
Method link_field(Text name, Field skulk_link::* field) {
  return query(name, [field](Self self) { return answer_of<skulk_link>(skulk_get_link, self.world).*field; });
}

std::vector<Method> world_methods() {
  return {
      query("version", [](Self /*self*/) { return skulk_version(); }),
      // These two give the reason why they failed, or nothing.
      query("load_pack",
            [](Self self, const Bytes& bytes) { return message_of([&] { self.load_pack(bytes.bytes()); }); }),
      query("open",
            [](Self self, Text level, std::uint64_t seed, const Array& nodes, const Object& scripts) {
              std::vector<std::string> ids;
              for (const Variant& id : nodes.items())
                ids.push_back(id.converted_to(Variant::Type::string).value_or("").text());
              return message_of(
                  [&] { self.run_with_scripts([&] { self.open(level, seed, ids, scripts); }); });
            }),
      command("close",
              [](Self self) -> skulk_result {
                self.close();
                return SKULK_OK;
              }),
      query("is_busy", [](Self self) { return self.is_busy(); }),
      query("list_levels",
            [](Self self) -> Array {
              return array_of(list_of<Text>(skulk_list_levels, self.pack), std::identity());
            }),
      query("list_archetypes",
            [](Self self) {
              return by_name(
                  list_of<skulk_archetype>(skulk_list_archetypes, self.world),
                  [](const skulk_archetype& each) {
                    return Variant::dictionary(
                        {{"radius", each.radius}, {"height", each.height}, {"colour", each.colour}});
                  });
            }),
      query("advance",
            [](Self self, double seconds, float time_scale, std::uint32_t most_steps) {
              skulk_frame frame{};
              self.run_with_scripts(
                  [&] { must(skulk_advance(self.world, seconds, time_scale, most_steps, &frame)); });
              return frame.steps;
            }),
      query("set_tests_sight", [](Self self, bool is_on) { return self.tests_sight = is_on; }),
      query(
          "hash",
          [](Self self) { return fmt::format("{:016x}", answer_of<std::uint64_t>(skulk_hash, self.world)); }),
      game_field("step", &skulk_game::step), game_field("outcome", &skulk_game::outcome),
      game_field("player", &skulk_game::player), game_field("verdict", &skulk_game::verdict),
      game_field("goal", &skulk_game::goal), game_field("notice", &skulk_game::notice),
      game_field("prompt", &skulk_game::prompt), game_field("camera_id", &skulk_game::camera),
      // Those of bound agents, and all those whose kind has its bit in `kinds`.
      query("list_events",
            [](Self self, std::uint32_t kinds) -> Array {
              std::vector<skulk_event> events = list_of<skulk_event>(skulk_list_events, self.world);
              std::erase_if(events, [&](const skulk_event& event) {
                return (kinds >> static_cast<unsigned>(event.kind) & 1U) == 0 &&
                       !self.bodies.is_bound(event.agent);
              });
              return array_of(events, [](const skulk_event& event) {
                return Variant::array({event.kind, event.agent, event.other, event.number, event.name,
                                       event.detail, event.position});
              });
            }),
      query("save", [](Self self) { return bytes_from(skulk_save, self.world); }),
      query("restore",
            [](Self self, const Bytes& save) {
              const std::span bytes = save.bytes();
              return message_of([&] {
                self.run_with_scripts([&] {
                  must(skulk_restore(self.world, bytes.empty() ? "" : static_cast<const void*>(bytes.data()),
                                     bytes.size()));
                });
              });
            }),
      command("start_recording", skulk_start_recording), command("stop_recording", skulk_stop_recording),
      query("get_recording", [](Self self) { return bytes_from(skulk_get_recording, self.world); }),
      command("set_profiling", skulk_set_profiling),
      query("list_counters",
            [](Self self) {
              return by_name(list_of<skulk_counter>(skulk_list_counters, self.world), &skulk_counter::value);
            }),
      query("open_link",
            [](Self self, Text name) {
              skulk_link_def def = skulk_default_link_def();
              def.name = or_null(name);
              return message_of([&] { must(skulk_open_link(self.world, &def)); });
            }),
      command("poll_link", skulk_poll_link), link_field("is_link_open", &skulk_link::is_open),
      link_field("is_attached", &skulk_link::is_attached), link_field("is_paused", &skulk_link::is_paused),
      link_field("edits", &skulk_link::edits)};
}

std::vector<Method> agent_methods() {
  return {query(
              "find_agent",
              [](Self self, Text name) { return answer_of<skulk_agent>(skulk_find_agent, self.world, name); },
              Missing::is_an_answer),
          query("list_agents",
                [](Self self) -> Array {
                  return array_of(list_of<skulk_body>(skulk_list_bodies, self.world), &skulk_body::agent);
                }),
          agent_field("name_of", &skulk_agent_info::name),
          agent_field("archetype_of", &skulk_agent_info::archetype),
          agent_field("state_of", &skulk_agent_info::state),
          agent_field("position_of", &skulk_agent_info::position),
          agent_field("yaw_of", &skulk_agent_info::yaw),
          agent_field("velocity_of", &skulk_agent_info::velocity),
          agent_field("wanted_velocity_of", &skulk_agent_info::wanted_velocity),
          agent_field("wanted_yaw_of", &skulk_agent_info::wanted_yaw),
          agent_field("radius_of", &skulk_agent_info::radius),
          agent_field("height_of", &skulk_agent_info::height),
          agent_field("colour_of", &skulk_agent_info::colour),
          agent_field("target_of", &skulk_agent_info::target),
          agent_field("alertness_of", &skulk_agent_info::alertness),
          agent_field("awareness_of", &skulk_agent_info::awareness),
          agent_field("is_alive", &skulk_agent_info::is_alive),
          agent_field("is_crouched", &skulk_agent_info::is_crouched),
          query("get_attribute",
                [](Self self, skulk_agent agent, Text name) {
                  return answer_of<float>(skulk_get_attribute, self.world, agent, name);
                }),
          query("list_attributes",
                [](Self self, skulk_agent agent) {
                  return by_name(list_of<skulk_attribute>(skulk_list_attributes, self.world, agent),
                                 &skulk_attribute::value);
                }),
          query("list_effects",
                [](Self self, skulk_agent agent) {
                  return by_name(list_of<skulk_effect>(skulk_list_effects, self.world, agent),
                                 &skulk_effect::seconds);
                }),
          query("get_key",
                [](Self self, skulk_agent agent, Text key) {
                  return to_variant(answer_of<skulk_value>(skulk_get_key, self.world, agent, key));
                }),
          query("list_keys",
                [](Self self, skulk_agent agent) {
                  return by_name(list_of<skulk_key>(skulk_list_keys, self.world, agent),
                                 [](const skulk_key& key) { return to_variant(key.value); });
                }),
          command("set_key",
                  [](Self self, skulk_agent agent, Text key, const Variant& value) {
                    return skulk_set_key(self.world, agent, key, KeyValue(value).get());
                  }),
          query("save_agent",
                [](Self self, skulk_agent agent) { return bytes_from(skulk_save_agent, self.world, agent); }),
          command("restore_agent",
                  [](Self self, skulk_agent agent, const Bytes& save) {
                    return skulk_restore_agent(self.world, agent, save.bytes().data(), save.bytes().size());
                  }),
          query("spawn",
                [](Self self, Text archetype, skulk_vec3 position, float yaw) {
                  return answer_of<skulk_agent>(skulk_spawn, self.world, archetype, position, yaw);
                }),
          command("remove_agent", skulk_remove_agent),
          command("teleport", skulk_teleport),
          command("send_event", skulk_send_event),
          command("change_attribute", skulk_change_attribute),
          command("set_attribute", skulk_set_attribute),
          command("apply_effect", skulk_apply_effect),
          command("set_effect", skulk_set_effect),
          command("restart_brain", skulk_restart_brain),
          command("set_asleep", skulk_set_asleep),
          command("place_body", skulk_place_body),
          command("release_body", skulk_release_body),
          command("move", skulk_move),
          command("steer", skulk_steer),
          command("walk_to", skulk_walk_to),
          command("look", skulk_look),
          command("aim", skulk_aim),
          command("set_button", skulk_set_button),
          command("leave_controls", skulk_leave_controls)};
}

/// A port's value in the form that a script's variable of that type needs. Nil if it has none.
Variant port_as(const skulk_value& value, Variant::Type type) {
  using enum Variant::Type;
  if (value.kind == SKULK_VALUE_UNSET) return {};
  if (type == vector2i) return value.agent;
  if (type == vector3 && value.kind != SKULK_VALUE_NUMBER) return value.vector;
  return to_variant(value).converted_to(type).value_or(Variant());
}

std::vector<Method> level_methods() {
  return {
      query(
          "read_port",
          [](Self self, Text port, std::uint8_t type) {
            return port_as(answer_of<skulk_value>(skulk_read_port, self.node_call(), port),
                           static_cast<Variant::Type>(type));
          },
          Missing::is_an_answer),
      query(
          "write_port",
          [](Self self, Text port, const Variant& value) {
            must(skulk_write_port(self.node_call(), port, KeyValue(value).get()));
            return true;
          },
          Missing::is_an_answer),
      command("emit", skulk_emit),
      command("send_signal", skulk_signal),
      query("list_shots",
            [](Self self) -> Array {
              return array_of(list_of<skulk_shot>(skulk_list_shots, self.world), [](const skulk_shot& shot) {
                return Variant::array({shot.kind, shot.weapon, shot.shooter, shot.victim, shot.from, shot.to,
                                       shot.velocity, shot.blast_radius});
              });
            }),
      command("resolve_hits",
              [](Self self, Text weapon, bool by_game) {
                return skulk_resolve_hits(self.world, or_null(weapon), by_game);
              }),
      command("start_spawner", skulk_start_spawner),
      command(
          "set_obstacle",
          [](Self self, Text id, skulk_vec3 position, float yaw, skulk_vec3 size, bool lets_sound_through) {
            const skulk_obstacle obstacle{id, position, yaw, size, lets_sound_through};
            return skulk_set_obstacle(self.world, &obstacle);
          }),
      command("remove_obstacle",
              [](Self self, Text id) -> skulk_result {
                const skulk_result result = skulk_remove_obstacle(self.world, id);
                return result == SKULK_ERROR_NOT_FOUND ? SKULK_OK : result;
              }),
      query("list_obstacles",
            [](Self self) -> Array {
              return array_of(list_of<skulk_obstacle>(skulk_list_obstacles, self.world), &skulk_obstacle::id);
            }),
      query(
          "nearest_point",
          [](Self self, Text archetype, skulk_vec3 position) -> Variant {
            return answer_of<skulk_vec3>(skulk_nearest_point, self.world, or_null(archetype), position);
          },
          Missing::is_an_answer),
      query(
          "find_path",
          [](Self self, Text archetype, skulk_vec3 from, skulk_vec3 to) -> Vectors {
            const std::vector corners =
                list_of<skulk_vec3>(skulk_find_path, self.world, or_null(archetype), from, to);
            return Variant(std::span(corners));
          },
          Missing::is_an_answer),
      query(
          "walk_ray",
          [](Self self, Text archetype, skulk_vec3 from, skulk_vec3 to) -> Variant {
            skulk_vec3 end{};
            answer_of<bool>(skulk_walk_ray, self.world, or_null(archetype), from, to, &end);
            return end;
          },
          Missing::is_an_answer),
      query(
          "get_navmesh",
          [](Self self, Text archetype) -> Vectors {
            const std::vector corners =
                list_of<skulk_vec3>(skulk_get_navmesh, self.world, or_null(archetype));
            return Variant(std::span(corners));
          },
          Missing::is_an_answer)};
}

Array transforms_of(const std::vector<skulk_mat4>& joints) {
  return array_of(joints, matrix_of);
}

Array debug_lines(Self self, std::uint32_t layers, skulk_agent agent) {
  std::vector<skulk_vec3> ends;
  std::vector<Vec4> colours;
  for (const skulk_line& line : list_of<skulk_line>(skulk_list_debug_lines, self.world, layers, agent)) {
    const glm::uvec3 channels(line.colour >> 16U, line.colour >> 8U, line.colour);
    ends.insert(ends.end(), {line.from, line.to});
    colours.insert(colours.end(), 2, Vec4(Vec3(channels & 255U) / 255.0F, 1));
  }
  return Variant::array({std::span<const skulk_vec3>(ends), std::span<const Vec4>(colours)});
}

/// Each bone is an array of the four fields of a Bodies::Bone.
bool bind_skeleton(Self self, skulk_agent agent, const Object& skeleton, const Array& list) {
  std::vector<Bodies::Bone> bones;
  for (const Variant& bone : list.items()) {
    using enum Variant::Type;
    const std::vector<Variant> fields = bone.converted_to(array).value().items();
    const auto number = [&](std::size_t index) {
      return fields.at(index).converted_to(integer).value().integer();
    };
    bones.push_back(
        {number(0), number(1), number(2), fields.at(3).converted_to(transform).value().transform()});
  }
  self.bodies.bind_skeleton(agent, {skeleton, "Skeleton3D"}, std::move(bones));
  return true;
}

std::vector<Method> drawing_methods() {
  return {// Gives the agents that have arrived, their archetypes, and the agents that have gone.
          query("follow_bodies",
                [](Self self) -> Array {
                  Bodies::Turnover turnover;
                  self.run_with_scripts([&] { turnover = self.bodies.follow(self.world); });
                  return Variant::array({array_of(turnover.arrived, &skulk_body::agent),
                                         array_of(turnover.arrived, &skulk_body::archetype),
                                         array_of(turnover.gone, std::identity())});
                }),
          query("bind_body",
                [](Self self, skulk_agent agent, const Object& node, const Mat4& offset) {
                  self.bodies.bind(agent, {node, "Node3D"}, offset);
                  return true;
                }),
          query("bind_skeleton", bind_skeleton),
          query("show_bodies",
                [](Self self) {
                  self.run_with_scripts([&] { self.bodies.show(self.world); });
                  return true;
                }),
          query("crowd_size", [](Self self, Text archetype) { return self.bodies.crowd_size(archetype); }),
          query("crowd_buffer",
                [](Self self, Text archetype, const Mat4& offset, std::int64_t capacity) -> Floats {
                  return Variant(self.bodies.crowd_buffer(archetype, offset, capacity));
                }),
          query("list_joints",
                [](Self self, skulk_agent agent) -> Array {
                  return array_of(list_of<skulk_joint>(skulk_get_skeleton, self.world, agent),
                                  &skulk_joint::name);
                }),
          query("get_pose",
                [](Self self, skulk_agent agent) {
                  return transforms_of(list_of<skulk_mat4>(skulk_get_pose, self.world, agent));
                }),
          query("get_rest_pose",
                [](Self self, skulk_agent agent) {
                  return transforms_of(list_of<skulk_mat4>(skulk_get_rest_pose, self.world, agent));
                }),
          query("list_morphs",
                [](Self self, skulk_agent agent) -> Array {
                  return array_of(list_of<skulk_morph>(skulk_list_morphs, self.world, agent),
                                  [](const skulk_morph& morph) {
                                    return Variant::array({morph.mesh, morph.name, morph.weight});
                                  });
                }),
          query("list_held",
                [](Self self, skulk_agent agent) -> Array {
                  return array_of(list_of<skulk_held>(skulk_list_held, self.world, agent),
                                  [](const skulk_held& held) {
                                    return Variant::array({held.socket, matrix_of(held.transform)});
                                  });
                }),
          query("list_parameters",
                [](Self self, skulk_agent agent) {
                  return by_name(list_of<skulk_parameter>(skulk_list_parameters, self.world, agent),
                                 &skulk_parameter::value);
                }),
          query("list_motions",
                [](Self self, skulk_agent agent) -> Array {
                  return array_of(list_of<skulk_motion>(skulk_list_motions, self.world, agent),
                                  [](const skulk_motion& motion) {
                                    return Variant::array({motion.name, motion.action});
                                  });
                }),
          query("get_camera",
                [](Self self) -> Dictionary {
                  const auto camera = answer_of<skulk_camera>(skulk_get_camera, self.world);
                  return Variant::dictionary({{"eye", camera.eye},
                                              {"target", camera.target},
                                              {"roll", camera.roll},
                                              {"field_of_view", camera.field_of_view},
                                              {"blur", camera.blur}});
                }),
          // All of them, or those that have changed since the last call.
          query("list_objects",
                [](Self self, bool is_whole) -> Array {
                  if (is_whole) self.forget_objects();
                  return array_of(self.changed_objects(), [](const skulk_object& object) {
                    return Variant::dictionary({{"id", object.id},
                                                {"kind", object.kind},
                                                {"transform", matrix_of(object.transform)},
                                                {"size", object.size},
                                                {"is_on", object.is_on},
                                                {"is_locked", object.is_locked}});
                  });
                }),
          query("list_debug_lines", debug_lines)};
}

}  // namespace

std::span<const Method> methods() {
  static const std::vector<Method> all = [] {
    std::vector<Method> list;
    for (const auto part : {world_methods, agent_methods, level_methods, drawing_methods})
      std::ranges::move(part(), std::back_inserter(list));
    return list;
  }();
  return all;
}

std::shared_ptr<NativeWorld> make_world() {
  return std::make_shared<NativeWorld>();
}

}  // namespace skulk::godot
