#pragma once

#include <memory>

#include <recastnavigation/Recast.h>

#include "core/bake/rejection.h"
#include "core/bake/tiled_level.h"

namespace skulk {

template <class T>
using RecastPtr = std::unique_ptr<T, void (*)(T*)>;

/// Recast marks ground that cannot be walked with area zero, so its areas are ours plus this.
inline constexpr unsigned char first_recast_area = 1;

/// The first half of Recast's work on a tile: its walkable cells, in regions. If `rejections` is given, it
/// gets each surface that was ruled out.
Result<RecastPtr<rcCompactHeightfield>> walkable_cells(const TiledLevel& level, const TiledLevel::Tile& tile,
                                                       std::vector<Rejection>* rejections = nullptr);

}  // namespace skulk
