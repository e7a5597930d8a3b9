#pragma once

#include "runtime/mechanics/weapons/weapons.h"

namespace skulk {

/// The commit phase: flies the projectiles, ends reloads, and fires the rounds that are due.
void run_weapons(const LoadedLevel& level, State& state, const SpatialIndex& bodies);

}  // namespace skulk
