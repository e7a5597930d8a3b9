#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/math.h"

namespace skulk {

/// One tile, in the bytes that Detour's dtCreateNavMeshData writes.
struct NavTile {
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::uint32_t polygons = 0;
  std::string bytes;
  SKULK_FIELDS(x, z, polygons, bytes)
};

/// A kind of ground: zero for plain ground, and then the project's area types in order.
using AreaIndex = std::uint8_t;

/// The limit on area types, including plain ground: a Detour filter has sixteen flags.
inline constexpr std::size_t max_areas = 16;

/// The number of area ids, from max_areas on, that mark the ground under doors and obstacles, so that it can
/// be closed at run time. There are several so that adjacent gates get separate polygons.
inline constexpr std::size_t gate_areas = 32;

/// How far a link's end may lie from the navmesh, horizontally and vertically, in metres.
inline constexpr float link_reach = 1;

/// An off-mesh connection, such as a jump or a ladder.
struct NavLink {
  Vec3 from{};
  Vec3 to{};
  AreaIndex area = 0;
  std::uint8_t two_way = 0;
  SKULK_FIELDS(from, to, area, two_way)
  bool operator==(const NavLink&) const = default;
};

/// A baked navmesh: what the baker hands to the runtime.
struct NavData {
  Vec3 origin{};        ///< Where tile (0, 0) starts.
  float tile_size = 0;  ///< Metres.
  std::vector<NavTile> tiles;
  std::vector<NavLink> links;
  SKULK_FIELDS(origin, tile_size, tiles, links)
};

/// Adds an externally baked tile, and its off-mesh connections as links. Returns false and adds nothing if
/// the tile is malformed, since Detour does not check its indices.
bool add_foreign_tile(NavData& navmesh, std::string_view bytes);

/// Detour's 32-bit references keep 22 bits for the tile and the polygon together.
inline constexpr int nav_reference_bits = 22;

}  // namespace skulk
