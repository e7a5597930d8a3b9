#pragma once

#include <span>

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

struct Worker;

/// Starts the spawners and waves that are due, adds their agents, and signals what is done.
void run_spawners(const LoadedLevel& loaded_level, State& state, Worker& worker);

}  // namespace skulk
