#pragma once

#include "core/bake/tiled_level.h"

namespace skulk {

/// Cells round heights up, and on a slope take the highest corner. This lowers each point of a tile's navmesh
/// onto the triangle that it stands for, so that feet do not float.
void lower_onto_ground(const TiledLevel& level, const TiledLevel::Tile& tile, std::span<Vec3> points);

}  // namespace skulk
