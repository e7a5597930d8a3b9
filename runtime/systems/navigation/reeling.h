#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// For the commit: pulls whoever stands beyond its leash back along the ground, at its own speed. That
/// happens when a leash is shortened or moved during Play.
void reel_in_the_tethered(const LoadedLevel& loaded_level, std::span<NavQuery> navigation, State& state);

}  // namespace skulk
