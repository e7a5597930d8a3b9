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

struct WalkableCells {
  RecastPtr<rcCompactHeightfield> field;
  bool has_narrow_passage = false;  ///< One that is only a cell or two wide.
};

/// Voxelises a tile and partitions its walkable cells into regions. `rejections`, if given, receives each
/// surface that was found unwalkable.
Result<WalkableCells> walkable_cells(const TiledLevel& level, const TiledLevel::Tile& tile,
                                     std::vector<Rejection>* rejections = nullptr);

}  // namespace skulk
