#pragma once

#include "core/bake/baked_ground.h"

namespace skulk {

/// Narrows a wide link on each side, to where its ends leave their islands or a solid first stands between
/// them. A solid across its middle is taken as meant, as at a hatch.
void trim_wide_link(const BakedGround& ground, NavLink& link);

}  // namespace skulk
