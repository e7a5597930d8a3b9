// What a game does to agents and objects.
#include "runtime/api/registry.h"

using namespace skulk;
using namespace skulk::api;

namespace {

using CallKind = HostCall::Kind;

Index known_word(const Session& session, const char* word, std::string_view noun) {
  const Index text = session.world().loaded_level().event_named(given_text(word, noun));
  if (text == empty_text)
    refuse(SKULK_ERROR_NOT_FOUND,
           "nothing in the level names the {} {}, so it would go unheard; check its name", noun,
           in_quotes(word));
  return text;
}

Input placing(skulk_vec3 position, float yaw) {
  return {.position = given_place(position, "position"), .amount = wrap_degrees(given_number(yaw, "yaw"))};
}

NavPoint ground_for(const Session& session, Index archetype, Vec3 position) {
  const ArchetypeDef& def = session.definitions().archetypes[archetype];
  const auto ground = session.navigation[def.navmesh].nearest(position, {def.costs});
  if (!ground)
    refuse(SKULK_ERROR_NOT_FOUND, "there is no ground for a {} near {}; choose a place on its navmesh",
           def.id, format_vector(position));
  return *ground;
}

}  // namespace

skulk_result skulk_emit(skulk_world world, const char* stimulus, skulk_vec3 position, float range,
                        bool is_sound, skulk_agent source) {
  return in_world(world, [&](Session& session) {
    if (given_number(range, "range") < 0) refuse(SKULK_ERROR_ARGUMENT, "range is {}; use 0 or more", range);
    session.carry_out({is_sound ? CallKind::sound : CallKind::broadcast,
                       session.serial_or_nobody(source),
                       known_word(session, stimulus, "stimulus"),
                       {.position = given_place(position, "position"), .amount = range}});
  });
}

skulk_result skulk_send_event(skulk_world world, skulk_agent agent, const char* event) {
  return in_world(world, [&](Session& session) {
    const Index index = session.living(agent);
    if (brain_of(session.definitions(), session.state().identities[index]).chart.states.empty())
      refuse(SKULK_ERROR_NOT_FOUND, "{} has no chart; set a key, or emit a stimulus",
             in_quotes(session.name_of_agent(index)));
    known_word(session, event, "event");
    session.carry_out(
        {.kind = CallKind::event, .agent = session.living_serial(agent), .input = {.name = event}});
  });
}

skulk_result skulk_signal(skulk_world world, const char* object, const char* command) {
  return in_world(world, [&](Session& session) {
    const LoadedLevel& loaded_level = session.world().loaded_level();
    const Index text = loaded_level.find_text(given_text(object, "object"));
    const bool listens =
        text == empty_text
            ? loaded_level.lookup->level != no_index
            : text != no_index && (loaded_level.definitions.texts[text].kind != ObjectKind::other ||
                                   loaded_level.definitions.texts[text].meaning == Meaning::actor);
    if (!listens)
      refuse(SKULK_ERROR_NOT_FOUND, "the level has no {} that takes signals; check its id",
             text == empty_text ? "chart" : "object " + in_quotes(object));
    known_word(session, command, "command");
    session.carry_out({.input = {InputKind::signal, object, command}});
  });
}

skulk_result skulk_start_spawner(skulk_world world, const char* spawner) {
  return in_world(world, [&](Session& session) {
    given_row(session.definitions().spawners, &SpawnerDef::id, spawner, "spawner");
    session.carry_out({.input = {InputKind::signal, spawner, "start"}});
  });
}

skulk_result skulk_spawn(skulk_world world, const char* archetype, skulk_vec3 position, float yaw,
                         skulk_agent* agent) {
  return in_world(world, [&](Session& session) {
    const Input place = placing(position, yaw);
    ground_for(session, given_archetype(session.definitions(), archetype), place.position);
    session.carry_out({.input = {InputKind::spawn, "", archetype, place.position, place.amount}});
    if (agent != nullptr) *agent = session.handles.of(size_of(session.state().identities) - 1);
  });
}

skulk_result skulk_remove_agent(skulk_world world, skulk_agent agent) {
  return in_world(
      world, [&](Session& session) { session.carry_out({CallKind::remove, session.living_serial(agent)}); });
}

skulk_result skulk_teleport(skulk_world world, skulk_agent agent, skulk_vec3 position, float yaw) {
  return in_world(world, [&](Session& session) {
    const Identity& identity = session.state().identities[session.living(agent)];
    const Input place = placing(position, yaw);
    const Vec3 landing = identity.motor != no_index
                             ? place.position
                             : ground_for(session, identity.archetype, place.position).position;
    if (identity.duty.leash != no_index && !session.state().leashes[identity.duty.leash].reaches(landing))
      refuse(SKULK_ERROR_ARGUMENT, "its leash does not reach {}; choose a nearer place",
             format_vector(landing));
    session.carry_out({.kind = CallKind::teleport, .agent = session.living_serial(agent), .input = place});
  });
}

skulk_result skulk_change_attribute(skulk_world world, skulk_agent agent, const char* attribute, float amount,
                                    skulk_agent source) {
  return in_world(world, [&](Session& session) {
    session.carry_out(
        {CallKind::change,
         session.living_serial(agent),
         given_row(session.definitions().rules.attributes, &AttributeDef::id, attribute, "attribute"),
         {.amount = given_number(amount, "amount")},
         {.agent = session.serial_or_nobody(source)}});
  });
}

skulk_result skulk_set_key(skulk_world world, skulk_agent agent, const char* key, const skulk_value* value) {
  return in_world(world, [&](Session& session) {
    const Index index = session.living(agent);
    const Fault fault = session.carry_out({CallKind::set_key,
                                           session.living_serial(agent),
                                           session.slot_named(index, key),
                                           {},
                                           given_datum(session.handles, value)});
    if (fault == Fault::none) return;
    refuse(SKULK_ERROR_ARGUMENT, "the key {} cannot take that; {}", in_quotes(key),
           fault == Fault::long_text        ? "use a text of at most 63 bytes"
           : fault == Fault::too_many_texts ? "declare it as a std::string"
                                            : "give it a value of its type");
  });
}

skulk_result skulk_place_body(skulk_world world, skulk_agent agent, skulk_vec3 position, float yaw) {
  return in_world(world, [&](Session& session) {
    session.carry_out(
        {.kind = CallKind::place, .agent = session.living_serial(agent), .input = placing(position, yaw)});
  });
}

skulk_result skulk_release_body(skulk_world world, skulk_agent agent) {
  return in_world(
      world, [&](Session& session) { session.carry_out({CallKind::let_go, session.living_serial(agent)}); });
}
