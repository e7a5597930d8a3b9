#pragma once

#include "core/bake/tile_baker.h"

namespace skulk {

/// A keep flag for each patch of each tile: 0 if the patch is on a navmesh island buried inside solids, else
/// 1. `tiles` is parallel to `level.tiles`, and may hold nulls.
std::vector<std::vector<std::uint8_t>> patches_to_keep(
    const TiledLevel& level, std::span<const std::shared_ptr<const TilePolygons>> tiles);

}  // namespace skulk
