#include "runtime/systems/gameplay/signals.h"

#include "runtime/systems/gameplay/vitals.h"

namespace skulk {

void deliver_to_agent(State& state, const Delivery& delivery, Index agent) {
  state.stimuli.push_back(
      {.message = {delivery.command, delivery.sender, no_index,
                   state.bodies[delivery.sender != no_index ? delivery.sender.index : agent].position},
       .propagation = Propagation::direct,
       .recipient = agent});
}

void give_signal(const LoadedLevel& loaded_level, State& state, Index object, SignalKind kind, Index cause) {
  const Definitions& definitions = loaded_level.definitions;
  state.events.push_back({EventKind::signal, cause, object, static_cast<Index>(kind)});
  const auto [first, end] = std::ranges::equal_range(definitions.wires, object, {}, &WireDef::from);
  for (auto wire = first; wire != end; ++wire) {
    std::uint8_t& is_spent = state.spent_wires[static_cast<std::size_t>(wire - definitions.wires.begin())];
    if (wire->on == kind && std::exchange(is_spent, wire->once) == 0)
      state.deliveries.push_back({state.step + wire->delay, wire->to, wire->command, cause});
  }
  if (loaded_level.lookup->level == no_index) return;
  const std::string name =
      fmt::format("{}.{}", definitions.texts[object].text, signal_names.at(static_cast<std::size_t>(kind)));
  if (const Index event = loaded_level.event_named(name); event != empty_text)
    deliver_to_agent(state, {0, empty_text, event, cause}, loaded_level.lookup->level);
}

void watch_zones(const LoadedLevel& loaded_level, State& state, const SpatialIndex& spatial_index) {
  const Definitions& definitions = loaded_level.definitions;
  for (Index zone = 0; zone < definitions.zone_rules.size(); ++zone) {
    const ZoneRule& rule = definitions.zone_rules[zone];
    if ((rule.is_watched == 0 && rule.effect == no_index) || rule.bounds.empty()) continue;
    Index first = no_index;
    spatial_index.within(
        rule.bounds.centre(), glm::length(on_ground(rule.bounds.size())) / 2, [&](Neighbour near) {
          if ((definitions.archetypes[state.identities[near.agent].archetype].traits.tags & rule.tags) == 0 ||
              !definitions.zones[zone].contains(state.bodies[near.agent].position))
            return;
          first = std::min(first, near.agent);
          if (rule.effect != no_index)
            apply_effect(loaded_level, state, near.agent, rule.effect, 2, no_index);
        });
    const auto is_occupied = static_cast<std::uint8_t>(first != no_index);
    if (std::exchange(state.occupied_zones[zone], is_occupied) != is_occupied && rule.is_watched != 0)
      give_signal(loaded_level, state, rule.id, is_occupied != 0 ? SignalKind::enter : SignalKind::leave,
                  first);
  }
}

}  // namespace skulk
