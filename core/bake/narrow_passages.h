#pragma once

#include <recastnavigation/Recast.h>

#include "core/bake/tiled_level.h"

namespace skulk {

/// Cells widen a wall by up to their own size, and erosion then shuts a doorway that an agent fits through.
/// This gives back the eroded cells between two walls whose middles are really an agent's radius from both.
/// `uneroded` holds the field's areas from before erosion. True if it has given any back.
bool reopen_narrow_passages(const TiledLevel& level, const TiledLevel::Tile& tile,
                            std::span<const unsigned char> uneroded, rcCompactHeightfield& field);

}  // namespace skulk
