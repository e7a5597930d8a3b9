// An agent's attributes, effects and keys.
#include "runtime/api/registry.h"
#include "runtime/pack/carried_agent.h"
#include "runtime/systems/gameplay/vitals.h"

using namespace skulk;
using namespace skulk::api;

namespace {

Index attribute_named(const Session& session, const char* name) {
  return given_row(session.definitions().rules.attributes, &AttributeDef::id, name, "attribute");
}

Index effect_named(const Session& session, const char* name) {
  return given_row(session.definitions().rules.effects, &EffectDef::id, name, "effect");
}

float seconds_left(const State& state, const ActiveEffect& active) {
  return static_cast<float>(seconds_in(active.until - std::min(active.until, state.step)));
}

/// Whether a key or its value means something only in its own level.
bool stays_behind(const LoadedLevel& level, const KeyDef& key, const Datum& value) {
  if (key.type == KeyType::place || value.kind == ValueKind::number) return key.type == KeyType::place;
  if (value.kind != ValueKind::text) return true;
  const Index text = level.find_text(value.text);
  return text != no_index && (level.definitions.texts[text].meaning != Meaning::none ||
                              level.definitions.texts[text].kind != ObjectKind::other);
}

CarriedAgent carried(Session& session, Index agent) {
  const Rules& rules = session.definitions().rules;
  const State& state = session.state();
  CarriedAgent result;
  for (Index row = 0; row < rules.attributes.size(); ++row)
    result.attributes.push_back({rules.attributes[row].id, state.vitals[agent].attributes[row]});
  for (const ActiveEffect& active : effects_on(state, agent)) {
    if (active.effect != no_index)
      result.effects.push_back({rules.effects[active.effect].id, seconds_left(state, active)});
  }
  const std::vector<KeyDef>& keys = brain_of(session.definitions(), state.identities[agent]).keys;
  for (Index slot = 0; slot < keys.size(); ++slot) {
    if (Datum value = session.read_key(agent, slot);
        !stays_behind(session.world().loaded_level(), keys[slot], value))
      result.keys.push_back({keys[slot].name, std::move(value)});
  }
  return result;
}

void give(Session& session, Index agent, const CarriedAgent& saved) {
  using enum WorldCommand::Kind;
  const Rules& rules = session.definitions().rules;
  const Index serial = serial_of(session.state(), agent);
  const auto set = [&](WorldCommand::Kind kind, Index row, float amount) {
    if (row != no_index) session.carry_out({.kind = kind, .amount = amount, .agent = serial, .row = row});
  };
  for (const auto& [name, value] : saved.attributes)
    set(set_attribute, index_by_id(rules.attributes, name), value);
  for (const ActiveEffect& active : effects_on(session.state(), agent)) set(set_effect, active.effect, 0);
  for (const auto& [name, seconds] : saved.effects)
    set(set_effect, index_by_id(rules.effects, name), seconds);
  const std::vector<KeyDef>& keys = brain_of(session.definitions(), session.state().identities[agent]).keys;
  const IndexMap slots =
      IndexMap::between(saved.keys, keys, [](const auto& key) -> const std::string& { return key.name; });
  for (Index key = 0; key < saved.keys.size(); ++key) {
    if (slots(key) != no_index)
      session.carry_out(
          {.kind = set_key, .agent = serial, .row = slots(key), .datum = saved.keys[key].value});
  }
}

}  // namespace

skulk_result skulk_list_attributes(skulk_world world, skulk_agent agent, skulk_attribute* attributes,
                                   uint32_t capacity, uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    const Index index = session.handles.given(agent);
    const std::vector<AttributeDef>& all = session.definitions().rules.attributes;
    const ArchetypeDef& archetype =
        session.definitions().archetypes[session.state().identities[index].archetype];
    Listing list(attributes, capacity, count);
    for (Index row = 0; row < all.size(); ++row)
      list.add({session.lend(all[row].id), session.state().vitals[index].attributes[row], all[row].least,
                archetype.traits.most[row]});
  });
}

skulk_result skulk_get_attribute(skulk_world world, skulk_agent agent, const char* attribute, float* value) {
  return ask_world(world, [&](Session& session) {
    const Index row = attribute_named(session, attribute);
    given(value, "value") = session.state().vitals[session.handles.given(agent)].attributes[row];
  });
}

skulk_result skulk_change_attribute(skulk_world world, skulk_agent agent, const char* attribute, float amount,
                                    skulk_agent source) {
  return in_world(world, [&](Session& session) {
    const Index serial = session.living_serial(agent);
    const Index row = attribute_named(session, attribute);
    session.carry_out({.kind = WorldCommand::Kind::change,
                       .amount = given_number(amount, "amount"),
                       .agent = serial,
                       .row = row,
                       .datum = {.agent = session.serial_or_nobody(source)}});
  });
}

skulk_result skulk_set_attribute(skulk_world world, skulk_agent agent, const char* attribute, float value) {
  return in_world(world, [&](Session& session) {
    session.carry_out({.kind = WorldCommand::Kind::set_attribute,
                       .amount = given_number(value, "value"),
                       .agent = session.living_serial(agent),
                       .row = attribute_named(session, attribute)});
  });
}

skulk_result skulk_list_effects(skulk_world world, skulk_agent agent, skulk_effect* effects,
                                uint32_t capacity, uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    const Index index = session.handles.given(agent);
    Listing list(effects, capacity, count);
    for (const ActiveEffect& active : effects_on(session.state(), index)) {
      if (active.effect != no_index)
        list.add({session.lend(session.definitions().rules.effects[active.effect].id),
                  seconds_left(session.state(), active), session.handles.of(active.source)});
    }
  });
}

skulk_result skulk_apply_effect(skulk_world world, skulk_agent agent, const char* effect,
                                skulk_agent source) {
  return in_world(world, [&](Session& session) {
    session.carry_out({.kind = WorldCommand::Kind::affect,
                       .agent = session.living_serial(agent),
                       .row = effect_named(session, effect),
                       .datum = {.agent = session.serial_or_nobody(source)}});
  });
}

skulk_result skulk_set_effect(skulk_world world, skulk_agent agent, const char* effect, float seconds) {
  return in_world(world, [&](Session& session) {
    session.carry_out({.kind = WorldCommand::Kind::set_effect,
                       .amount = given_within(seconds, 0, longest_effect_seconds, "seconds"),
                       .agent = session.living_serial(agent),
                       .row = effect_named(session, effect)});
  });
}

skulk_result skulk_list_keys(skulk_world world, skulk_agent agent, skulk_key* keys, uint32_t capacity,
                             uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    const Index index = session.handles.given(agent);
    Listing list(keys, capacity, count);
    auto def = brain_of(session.definitions(), session.state().identities[index]).keys.begin();
    for (const Datum& value : session.keys_of(index))
      list.add({session.lend((def++)->name), to_c(session.handles, value)});
  });
}

skulk_result skulk_get_key(skulk_world world, skulk_agent agent, const char* key, skulk_value* value) {
  return ask_world(world, [&](Session& session) {
    const Index index = session.handles.given(agent);
    given(value, "value") = to_c(session.handles, session.key_of(index, session.slot_named(index, key)));
  });
}

skulk_result skulk_set_key(skulk_world world, skulk_agent agent, const char* key, const skulk_value* value) {
  return in_world(world, [&](Session& session) {
    const Index index = session.living(agent);
    const Fault fault = session.carry_out({.kind = WorldCommand::Kind::set_key,
                                           .agent = session.living_serial(agent),
                                           .row = session.slot_named(index, key),
                                           .datum = given_datum(session.handles, value)});
    if (fault == Fault::none) return;
    refuse(SKULK_ERROR_ARGUMENT, "the key {} cannot take that; {}", in_quotes(key),
           fault == Fault::long_text        ? "use a text of at most 63 bytes"
           : fault == Fault::too_many_texts ? "declare it as a std::string"
                                            : "give it a value of its type");
  });
}

skulk_result skulk_save_agent(skulk_world world, skulk_agent agent, const void** bytes, size_t* size) {
  return give_bytes(world, bytes, size, [&](Session& session) {
    return session.lend_bytes(carried_agent_format.write(carried(session, session.handles.given(agent))));
  });
}

skulk_result skulk_restore_agent(skulk_world world, skulk_agent agent, const void* bytes, size_t size) {
  return in_world(world, [&](Session& session) {
    const Index index = session.living(agent);
    give(session, index, usable(carried_agent_format.read<CarriedAgent>(given_bytes(bytes, size))));
  });
}
