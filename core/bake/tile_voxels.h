#pragma once

#include <memory>

#include <recastnavigation/Recast.h>

#include "core/bake/rejection.h"
#include "core/bake/tiled_level.h"

namespace skulk {

template <class T>
using RecastPtr = std::unique_ptr<T, void (*)(T*)>;

/// Added to an AreaIndex to get Recast's area id, since Recast reserves zero for unwalkable ground.
inline constexpr unsigned char first_recast_area = 1;

/// Voxelises a tile and partitions its walkable cells into regions. `rejections`, if given, receives each
/// surface that was found unwalkable.
Result<RecastPtr<rcCompactHeightfield>> walkable_cells(const TiledLevel& level, const TiledLevel::Tile& tile,
                                                       std::vector<Rejection>* rejections = nullptr);

}  // namespace skulk
