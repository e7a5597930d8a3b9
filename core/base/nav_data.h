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

/// A Detour filter has sixteen flags.
inline constexpr std::size_t max_areas = 16;

/// The areas from max_areas on are plain ground that is cut to the shape of a door or an obstacle, so that
/// Play can close it. There are several, so that two which touch stay apart.
inline constexpr std::size_t gate_areas = 32;

/// How far sideways and up or down a link's end may lie from the navmesh.
inline constexpr float link_reach = 1;

/// A way between two places that cannot be walked, such as a jump or a ladder.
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

/// Adds a tile, with its off-mesh connections as links. False, with nothing added, if an index in it leads
/// astray: Detour checks none.
bool add_foreign_tile(NavData& navmesh, std::string_view bytes);

/// Detour's 32-bit references keep 22 bits for the tile and the polygon together.
inline constexpr int nav_reference_bits = 22;

}  // namespace skulk
