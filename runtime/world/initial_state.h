#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/context/worker.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

/// Puts each actor on its navmesh, in the rows that have the actor's own index. `spatial_index` is the
/// worker's.
State initial_state(const LoadedLevel& loaded_level, Worker& worker, SpatialIndex& spatial_index,
                    std::uint64_t seed);

/// The initial state without agents, before any spawner or camera has run.
State state_of_level(const Definitions& definitions, std::uint64_t seed);

}  // namespace skulk
