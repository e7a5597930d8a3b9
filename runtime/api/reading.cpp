// What a game draws.
#include "runtime/api/registry.h"
#include "runtime/systems/camera/camera_director.h"
#include "runtime/systems/gameplay/props.h"

using namespace skulk;
using namespace skulk::api;

namespace {

Vec3 velocity_of(const Identity& identity, const Body& body) {
  return identity.alive != 0 ? Vec3(body.avoidance_state.velocity.x, 0, body.avoidance_state.velocity.y)
                             : Vec3(0);
}

bool is_listed(const State& state, Index agent) {
  return state.identities[agent].is_present() || state.step < state.identities[agent].lies_until;
}

skulk_agent_info info_of(Session& session, Index agent) {
  const State& state = session.state();
  const Identity& identity = state.identities[agent];
  const ArchetypeDef& archetype = session.definitions().archetypes[identity.archetype];
  const Body& body = state.bodies[agent];
  const Percept* target = state.perceptions[agent].target();
  const Puppet* puppet = puppet_of(state, agent);
  const Vec3 velocity = velocity_of(identity, body);
  return {.agent = session.handles.of(agent),
          .name = session.name_of_agent(agent),
          .archetype = session.lend(archetype.id),
          .state = session.lend(session.definitions().texts[state.visibilities[agent].state].text),
          .position = to_c(body.position),
          .yaw = body.yaw,
          .velocity = to_c(velocity),
          .wanted_velocity = to_c(puppet != nullptr ? puppet->wanted_velocity : velocity),
          .wanted_yaw = puppet != nullptr ? puppet->wanted_yaw : body.yaw,
          .radius = archetype.radius,
          .height = archetype.height,
          .colour = static_cast<std::uint32_t>(archetype.colour),
          .target = session.handles.of(target != nullptr ? target->agent.index : no_index),
          .alertness = static_cast<skulk_alertness>(state.perceptions[agent].alertness()),
          .awareness = target != nullptr ? target->awareness : 0,
          .is_player = identity.role == Role::player,
          .is_alive = identity.alive != 0,
          .is_visible = state.visibilities[agent].is_visible != 0,
          .is_crouched = body.is_crouched != 0};
}

}  // namespace

skulk_result skulk_get_game(skulk_world world, skulk_game* game) {
  return ask_world(world, [&](Session& session) {
    const Definitions& definitions = session.definitions();
    const State& state = session.state();
    const LoadedLevel& loaded_level = session.world().loaded_level();
    const auto text = [&](Index index) { return session.lend(definitions.texts[index].text); };
    const Index player = loaded_level.lookup->player;
    const Index prop = player != no_index && state.identities[player].alive != 0
                           ? prompted_prop(loaded_level, state, player)
                           : no_index;
    const CameraDef* camera = camera_in_use(definitions, state);
    given(game, "game") = {
        .step = state.step,
        .outcome = static_cast<skulk_outcome>(state.game.result),
        .player = session.handles.of(player),
        .verdict = text(state.game.verdict),
        .goal = text(state.game.goal),
        .notice = text(state.step < state.game.notice_ends ? state.game.notice.index : empty_text),
        .prompt = prop == no_index ? "" : session.lend(definitions.props[prop].use.prompt),
        .camera = text(camera != nullptr ? camera->id.index : empty_text)};
  });
}

skulk_result skulk_list_agents(skulk_world world, skulk_agent_info* agents, uint32_t capacity,
                               uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    Listing list(agents, capacity, count);
    const State& state = session.state();
    for (Index agent = 0; agent < state.identities.size(); ++agent) {
      if (is_listed(state, agent)) list.add(info_of(session, agent));
    }
  });
}

skulk_result skulk_list_bodies(skulk_world world, skulk_body* bodies, uint32_t capacity, uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    Listing list(bodies, capacity, count);
    const State& state = session.state();
    for (Index agent = 0; agent < state.identities.size(); ++agent) {
      if (!is_listed(state, agent)) continue;
      const Identity& identity = state.identities[agent];
      const auto [position, yaw] = session.shown.body(agent);
      list.add({session.handles.of(agent),
                session.lend(session.definitions().archetypes[identity.archetype].id), to_c(position), yaw,
                to_c(velocity_of(identity, state.bodies[agent])), identity.alive != 0,
                state.visibilities[agent].is_visible != 0, state.bodies[agent].is_crouched != 0,
                identity.is_asleep != 0, state.minds[agent].fault != Fault::none});
    }
  });
}

skulk_result skulk_get_agent(skulk_world world, skulk_agent agent, skulk_agent_info* info) {
  return ask_world(
      world, [&](Session& session) { given(info, "info") = info_of(session, session.handles.given(agent)); });
}

skulk_result skulk_find_agent(skulk_world world, const char* name, skulk_agent* agent) {
  return ask_world(world, [&](Session& session) {
    const skulk_agent found =
        session.handles.of(session.handles.named(session.definitions(), given_text(name, "name")));
    if (found.stamp == 0)
      refuse(SKULK_ERROR_NOT_FOUND,
             "there is no agent {}; name one of the level's, or a spawned one such as crypt#1",
             in_quotes(name));
    given(agent, "agent") = found;
  });
}

skulk_result skulk_list_archetypes(skulk_world world, skulk_archetype* archetypes, uint32_t capacity,
                                   uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    Listing list(archetypes, capacity, count);
    const Definitions& definitions = session.definitions();
    for (Index row = 0; row < definitions.archetypes.size(); ++row) {
      const ArchetypeDef& archetype = definitions.archetypes[row];
      if (archetype_called(definitions, archetype.id) == row)
        list.add({session.lend(archetype.id), archetype.radius, archetype.height,
                  static_cast<std::uint32_t>(archetype.colour)});
    }
  });
}

skulk_result skulk_get_camera(skulk_world world, skulk_camera* camera) {
  return in_world(world, [&](Session& session) {
    const Shot shot = session.shown.shot();
    given(camera, "camera") = {to_c(shot.eye), to_c(shot.target), shot.roll, shot.field_of_view, shot.blur};
  });
}

skulk_result skulk_list_objects(skulk_world world, skulk_object* objects, uint32_t capacity,
                                uint32_t* count) {
  static_assert(static_cast<int>(PropKind::link) == SKULK_LINK);
  return ask_world(world, [&](Session& session) {
    const Definitions& definitions = session.definitions();
    const State& state = session.state();
    Listing list(objects, capacity, count);
    for (Index index = 0; index < definitions.props.size(); ++index) {
      const PropDef& prop = definitions.props[index];
      const Mat4 place = prop.attachment != no_index ? session.shown.attachment(prop.attachment)
                                                     : compose(prop.position, {0, prop.yaw, 0}, Vec3(1));
      list.add({session.lend(definitions.texts[prop.id].text), static_cast<skulk_object_kind>(prop.kind),
                to_c(place), to_c(prop.size), state.props[index].is_on != 0,
                state.props[index].is_locked != 0});
    }
    for (Index track = 0; track < definitions.tracks.size(); ++track)
      list.add({session.lend(definitions.texts[definitions.tracks[track].id].text),
                SKULK_MOVER,
                to_c(session.shown.mover(definitions, track)),
                {},
                state.tracks[track].is_running != 0,
                false});
  });
}
