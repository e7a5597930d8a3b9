#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// Puts each actor on its navmesh, in the rows that have the actor's own index. `navigation` has a query for
/// each of the level's navmeshes.
State initial_state(const LoadedLevel& loaded_level, std::span<const NavQuery> navigation,
                    std::uint64_t seed);

/// The initial state without agents, before any spawner or camera has run.
State state_of_level(const Definitions& definitions, std::uint64_t seed);

}  // namespace skulk
