#pragma once

#include "runtime/systems/level/spatial_index.h"

namespace skulk {

// A crowd's state is larger than a core's caches, and most of a turn would be spent waiting for it. So each
// turn asks ahead for what a later one will read. None of this changes any result.

template <class Row>
void fetch_ahead(const Row& row) {
  constexpr std::size_t cache_line = 64;
  for (std::size_t offset = 0; offset < sizeof row; offset += cache_line)
    prefetch(reinterpret_cast<const char*>(&row) + offset);
}

/// The prefetch distance, in agents. Data that their rows point to is prefetched at half of that distance.
inline constexpr std::size_t turns_ahead = 8;

inline void prefetch_for_sensing(const State& state, std::size_t agent) {
  agent += 3 * turns_ahead;
  if (agent >= state.bodies.size() || !state.identities[agent].thinks_at(state.step)) return;
  fetch_ahead(state.perceptions[agent]);
  fetch_ahead(state.bodies[agent]);
  fetch_ahead(state.locomotions[agent]);
  fetch_ahead(state.minds[agent]);
}

inline void prefetch_for_thinking(const State& state, std::size_t agent) {
  agent += turns_ahead;
  if (agent >= state.bodies.size()) return;
  const Identity& identity = state.identities[agent];
  fetch_ahead(state.bodies[agent].position);
  fetch_ahead(state.locomotions[agent]);
  if (identity.animation_state != no_index) fetch_ahead(state.animation_states[identity.animation_state]);
  if (!identity.thinks_at(state.step)) return;
  const Mind& mind = state.minds[agent];
  fetch_ahead(state.perceptions[agent]);
  prefetch(state.statuses.data() + mind.first_status);
  prefetch(state.key_writes.data() + mind.first_key);
  for (std::size_t line = 0; line < 2; ++line) {
    prefetch(state.memory.data() + std::min(mind.first_byte + 64 * line, state.memory.size()));
    prefetch(state.keys.data() + std::min(mind.first_key + 4 * line, state.keys.size()));
  }
}

inline void prefetch_for_moving(const LoadedLevel& loaded_level, const State& state,
                                const SpatialIndex& spatial_index, std::span<const Body> next,
                                std::size_t agent) {
  if (agent + turns_ahead >= state.bodies.size()) return;
  fetch_ahead(state.bodies[agent + turns_ahead]);
  fetch_ahead(state.locomotions[agent + turns_ahead]);
  fetch_ahead(state.vitals[agent + turns_ahead]);
  fetch_ahead(next[agent + turns_ahead]);
  const Body& body = state.bodies[agent + turns_ahead / 2];
  spatial_index.grid().fetch_cells(on_ground(body.position));
  if (body.polygon != 0)
    fetch_ahead(loaded_level
                    .navmeshes[loaded_level.definitions
                                   .archetypes[state.identities[agent + turns_ahead / 2].archetype]
                                   .navmesh]
                    ->floor_of(body.polygon));
  spatial_index.grid().fetch_entries(on_ground(state.bodies[agent + 2].position));
}

}  // namespace skulk
