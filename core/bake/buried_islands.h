#pragma once

#include "core/bake/tile_baker.h"

namespace skulk {

/// For each of the level's tiles and each of its patches, 0 if the patch belongs to an island that lies
/// inside solids, and else 1. `tiles` matches the level's, and may hold nulls.
std::vector<std::vector<std::uint8_t>> patches_to_keep(
    const TiledLevel& level, std::span<const std::shared_ptr<const TilePolygons>> tiles);

}  // namespace skulk
