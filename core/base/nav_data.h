#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/fields.h"

namespace skulk {

/// One tile, in the bytes that Detour's dtCreateNavMeshData writes.
struct NavTile {
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::uint32_t polygons = 0;
  std::string bytes;
  SKULK_FIELDS(x, z, polygons, bytes)
};

/// A baked navmesh: what the baker hands to the runtime. Tile (0, 0) starts at the world's origin.
struct NavData {
  float tile_size = 0;  ///< Metres.
  std::vector<NavTile> tiles;
  SKULK_FIELDS(tile_size, tiles)
};

/// Detour's 32-bit references keep 22 bits for the tile and the polygon together.
inline constexpr int nav_reference_bits = 22;

}  // namespace skulk
