#pragma once

#include "core/bake/baked_ground.h"

namespace skulk {

/// Finds a platform's top, and where a body can step between that and the navmesh. Nothing unless there is
/// room to stand on it, and a landing at both of its stops.
std::optional<NavLift> find_lift(const BakedGround& ground, const MovingPlatform& platform);

}  // namespace skulk
