#pragma once

#include "runtime/navigation/nav_query.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

/// For the commit: pulls whoever stands beyond its leash back along the ground, at its own speed. That
/// happens when a leash is shortened or moved during Play.
void reel_in_the_tethered(const Stage& stage, std::span<NavQuery> navigation, State& state);

}  // namespace skulk
