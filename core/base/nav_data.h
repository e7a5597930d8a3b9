#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/cover_point.h"
#include "core/base/fields.h"
#include "core/base/math.h"
#include "core/base/nav_link.h"

namespace skulk {

/// One tile, in the bytes that Detour's dtCreateNavMeshData writes.
struct NavTile {
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::uint32_t polygons = 0;
  std::string bytes;
  SKULK_FIELDS(x, z, polygons, bytes)
};

/// The limit on area types, including plain ground: a Detour filter has sixteen flags.
inline constexpr std::size_t max_areas = 16;

/// The number of area ids, from max_areas on, that mark the ground under doors and obstacles, so that it can
/// be closed at run time. There are several so that adjacent gates get separate polygons.
inline constexpr std::size_t gate_areas = 32;

/// How far sideways, and up or down, a point may lie from the navmesh and still snap to it.
inline constexpr Vec2 snap_reach{2, 4};

/// A baked navmesh: what the baker hands to the runtime.
struct NavData {
  Vec3 origin{};        ///< Where tile (0, 0) starts.
  float tile_size = 0;  ///< Metres.
  std::vector<NavTile> tiles;
  std::vector<NavLink> links;  ///< Those that are drawn, and then those that are generated.
  std::vector<NavLift> lifts;
  float agent_slope = 0;          ///< Degrees, of the profile. Zero for a navmesh from a file.
  std::vector<CoverPoint> cover;  ///< Those that are placed, and then those that are generated.
  SKULK_FIELDS(origin, tile_size, tiles, links, lifts, agent_slope, cover)
};

/// Adds an externally baked tile, and its off-mesh connections as links. Returns false and adds nothing if
/// the tile is malformed, since Detour does not check its indices.
bool add_foreign_tile(NavData& navmesh, std::string_view bytes);

/// Detour's 32-bit references keep 22 bits for the tile and the polygon together.
inline constexpr int nav_reference_bits = 22;

}  // namespace skulk
