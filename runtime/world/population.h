#pragma once

#include "runtime/navigation/nav_query.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

// Who is in the world. Rows are only ever added, so an agent's index lasts for the whole run.

/// Puts each actor on its navmesh, in the rows that have the actor's own index. `navigation` has a query for
/// each of the stage's navmeshes.
State initial_state(const Stage& stage, std::span<const NavQuery> navigation, std::uint64_t seed);

/// Starts the spawners and waves that are due, and adds their agents.
void run_spawners(const Stage& stage, std::span<const NavQuery> navigation, State& state);

void remove_agent(const Stage& stage, State& state, Index agent);

}  // namespace skulk
