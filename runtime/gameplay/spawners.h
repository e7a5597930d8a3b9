#pragma once

#include <span>

#include "runtime/navigation/nav_query.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

class Host;

/// Starts the spawners and waves that are due, adds their agents, and signals what is done.
void run_spawners(const Stage& stage, std::span<const NavQuery> navigation, State& state, Host* host);

}  // namespace skulk
