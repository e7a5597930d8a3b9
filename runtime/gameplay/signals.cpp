#include "runtime/gameplay/signals.h"

#include "runtime/gameplay/props.h"
#include "runtime/gameplay/vitals.h"
#include "runtime/staging/checkpoints.h"
#include "runtime/staging/sequences.h"
#include "runtime/staging/tracks.h"

namespace skulk {

namespace {

void command_prop(const Stage& stage, State& state, Index prop, std::string_view command) {
  PropState& now = state.props[prop];
  if (command == "lock" || command == "unlock") now.is_locked = command == "lock" ? 1 : 0;
  const bool turns_on = command == "on" || command == "open";
  if (!turns_on && command != "off" && command != "close" && command != "toggle") return;
  // A lock keeps hands off, but not a mechanism.
  const std::uint8_t was_locked = std::exchange(now.is_locked, 0);
  set_prop(stage, state, prop, command == "toggle" ? now.is_on == 0 : turns_on, no_index);
  now.is_locked = was_locked;
}

void command_spawner(const SpawnerDef& def, SpawnerState& spawner, std::string_view command, Step now) {
  if (command == "stop" || command == "start") spawner.is_stopped = command == "stop" ? 1 : 0;
  if (command == "release" && spawner.waves_begun < def.wave_count) spawner.released = 1;
  if (command != "start" || spawner.started != 0) return;
  spawner.started = 1;
  spawner.last_began = now;
}

void deliver(const Stage& stage, State& state, const Delivery& delivery) {
  const TextDef& target = stage.definitions.texts[delivery.to];
  const std::string& command = stage.definitions.texts[delivery.command].text;
  if (target.kind == ObjectKind::prop) command_prop(stage, state, target.object, command);
  if (target.kind == ObjectKind::spawner)
    command_spawner(stage.definitions.spawners[target.object], state.spawners[target.object], command,
                    state.step);
  if (target.kind == ObjectKind::track) command_track(stage, state, target.object, command);
  if (target.kind == ObjectKind::sequence) command_sequence(stage, state, target.object, command);
  if (target.kind == ObjectKind::checkpoint && command == "on") reach_checkpoint(stage, state, target.object);
  const Index agent = delivery.to == empty_text          ? stage.survey->level
                      : target.meaning == Meaning::actor ? target.index
                                                         : no_index;
  if (agent == no_index) return;
  state.stimuli.push_back(
      {.message = {delivery.command, delivery.sender, no_index,
                   state.bodies[delivery.sender != no_index ? delivery.sender.index : agent].position},
       .carriage = Carriage::direct,
       .recipient = agent});
}

}  // namespace

void give_signal(const Stage& stage, State& state, Index object, SignalKind kind, Index cause) {
  const Definitions& definitions = stage.definitions;
  state.events.push_back({EventKind::signal, cause, object, static_cast<Index>(kind)});
  const auto [first, end] = std::ranges::equal_range(definitions.wires, object, {}, &WireDef::from);
  for (auto wire = first; wire != end; ++wire) {
    std::uint8_t& is_spent = state.spent_wires[static_cast<std::size_t>(wire - definitions.wires.begin())];
    if (wire->on == kind && std::exchange(is_spent, wire->once) == 0)
      state.deliveries.push_back({state.step + wire->delay, wire->to, wire->command, cause});
  }
  if (stage.survey->level == no_index) return;
  const std::string name =
      fmt::format("{}.{}", definitions.texts[object].text, signal_names.at(static_cast<std::size_t>(kind)));
  if (const Index event = stage.event_named(name); event != empty_text)
    deliver(stage, state, {0, empty_text, event, cause});
}

void deliver_signals(const Stage& stage, State& state) {
  // What these set off waits for the next step, so a ring of wires cannot hang one. A ring that multiplies is
  // cut.
  constexpr std::size_t most_waiting = 4096;
  if (state.deliveries.size() > most_waiting) state.deliveries.resize(most_waiting);
  const std::size_t waiting = state.deliveries.size();
  for (std::size_t at = 0; at < waiting; ++at) {
    const Delivery delivery = state.deliveries[at];
    delivery.due < state.step ? deliver(stage, state, delivery) : state.deliveries.push_back(delivery);
  }
  state.deliveries.erase(state.deliveries.begin(),
                         state.deliveries.begin() + static_cast<std::ptrdiff_t>(waiting));
}

void watch_zones(const Stage& stage, State& state, const Surroundings& surroundings) {
  const Definitions& definitions = stage.definitions;
  for (const Patch& patch : state.patches) {
    surroundings.within(patch.position, patch.radius, [&](Neighbour near) {
      if ((definitions.archetypes[state.identities[near.agent].archetype].nature.tags & patch.tags) != 0 &&
          patch.holds(state.bodies[near.agent].position))
        apply_effect(stage, state, near.agent, patch.effect, 2, patch.source);
    });
  }
  for (Index zone = 0; zone < definitions.zone_rules.size(); ++zone) {
    const ZoneRule& rule = definitions.zone_rules[zone];
    if ((rule.is_watched == 0 && rule.effect == no_index) || rule.bounds.empty()) continue;
    Index first = no_index;
    surroundings.within(
        rule.bounds.centre(), glm::length(on_ground(rule.bounds.size())) / 2, [&](Neighbour near) {
          if ((definitions.archetypes[state.identities[near.agent].archetype].nature.tags & rule.tags) == 0 ||
              !definitions.zones[zone].contains(state.bodies[near.agent].position))
            return;
          first = std::min(first, near.agent);
          if (rule.effect != no_index) apply_effect(stage, state, near.agent, rule.effect, 2, no_index);
        });
    const auto is_occupied = static_cast<std::uint8_t>(first != no_index);
    if (std::exchange(state.occupied_zones[zone], is_occupied) != is_occupied && rule.is_watched != 0)
      give_signal(stage, state, rule.id, is_occupied != 0 ? SignalKind::enter : SignalKind::leave, first);
  }
}

}  // namespace skulk
