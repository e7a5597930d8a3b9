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

void ZoneWatcher::find_visits(const LoadedLevel& loaded_level, const State& state,
                              const SpatialIndex& spatial_index) {
  const Definitions& definitions = loaded_level.definitions;
  const LevelLookup& lookup = *loaded_level.lookup;
  const auto test = [&](Index zone, Index agent) {
    if ((definitions.archetypes[state.identities[agent].archetype].traits.tags &
         definitions.zone_rules[zone].tags) != 0 &&
        definitions.zones[zone].contains(state.bodies[agent].position))
      visits_.emplace_back(zone, agent);
  };
  visits_.clear();
  // From whichever there are fewer of.
  if (spatial_index.watched().size() < lookup.watched_zone_list.size()) {
    for (const Index agent : spatial_index.watched()) {
      const Vec3 place = state.bodies[agent].position;
      lookup.watched_zones.overlapping({place, place}, [&](Index zone) { test(zone, agent); });
    }
  } else {
    for (const Index zone : lookup.watched_zone_list) {
      const Bounds& box = definitions.zone_rules[zone].bounds;
      spatial_index.within(box.centre(), glm::length(on_ground(box.size())) / 2,
                           [&](Neighbour near) { test(zone, near.agent); });
    }
  }
  std::ranges::sort(visits_);
}

void ZoneWatcher::watch(const LoadedLevel& loaded_level, State& state, const SpatialIndex& spatial_index) {
  find_visits(loaded_level, state, spatial_index);
  auto visit = visits_.begin();
  for (const Index zone : loaded_level.lookup->watched_zone_list) {
    const Index first = visit != visits_.end() && visit->first == zone ? visit->second : no_index;
    if (first == no_index && state.occupied_zones[zone] == 0) continue;
    const ZoneRule& rule = loaded_level.definitions.zone_rules[zone];
    for (; visit != visits_.end() && visit->first == zone; ++visit) {
      if (rule.effect != no_index) apply_effect(loaded_level, state, visit->second, rule.effect, 2, no_index);
    }
    const auto is_occupied = static_cast<std::uint8_t>(first != no_index);
    if (std::exchange(state.occupied_zones[zone], is_occupied) != is_occupied && rule.is_watched != 0)
      give_signal(loaded_level, state, rule.id, is_occupied != 0 ? SignalKind::enter : SignalKind::leave,
                  first);
  }
}

}  // namespace skulk
