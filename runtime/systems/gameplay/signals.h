#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/level/spatial_index.h"

namespace skulk {

/// Emits an object's signal to the wires that start from it, and to the level's chart. `object` is its id, as
/// an index into Definitions::texts. `cause` is an agent or no_index.
void give_signal(const LoadedLevel& loaded_level, State& state, Index object, SignalKind kind, Index cause);

/// The agent's brain receives the command as an event, on the next step.
void deliver_to_agent(State& state, const Delivery& delivery, Index agent);

/// Signals when a zone gains its first occupant or loses its last, and applies the zones' effects.
class ZoneWatcher {
 public:
  void watch(const LoadedLevel& loaded_level, State& state, const SpatialIndex& spatial_index);

 private:
  void find_visits(const LoadedLevel& loaded_level, const State& state, const SpatialIndex& spatial_index);

  std::vector<std::pair<Index, Index>> visits_;  ///< Working room: each zone with an agent in it, sorted.
};

}  // namespace skulk
