#pragma once

#include "core/bake/tiled_level.h"

namespace skulk {

/// Recast's output for one tile. It depends only on the inputs hashed in the tile's key, so it can be cached.
struct TilePolygons {
  /// A connected group of polygons within the tile.
  struct Patch {
    Vec3 sample{};   ///< A point above it, at half an agent's height.
    float area = 0;  ///< m², seen from above.
    SKULK_FIELDS(sample, area)
  };
  /// An edge on the tile's border.
  struct Seam {
    std::uint16_t patch = 0;
    std::uint8_t side = 0;  ///< -X, +Z, +X, -Z.
    Vec2 along{};           ///< Start and end along that side, in cells.
    Vec2 heights{};         ///< Metres, at those two ends.
    SKULK_FIELDS(patch, side, along, heights)
  };

  // As in rcPolyMesh and rcPolyMeshDetail.
  Bounds bounds;
  std::vector<std::uint16_t> vertices;
  std::vector<std::uint16_t> polygons;
  std::vector<AreaIndex> areas;
  std::vector<std::uint32_t> detail_meshes;
  std::vector<float> detail_vertices;
  std::vector<std::uint8_t> detail_triangles;

  std::vector<float> heights;  ///< Of the vertices, in metres and not rounded to cells.
  std::vector<std::uint16_t> patch_of_polygon;
  std::vector<Patch> patches;
  std::vector<Seam> seams;
  std::string complaint;  ///< Recast's, if it could not make polygons of some of the ground.
  SKULK_FIELDS(bounds, vertices, polygons, areas, detail_meshes, detail_vertices, detail_triangles, heights,
               patch_of_polygon, patches, seams, complaint)
};

Result<TilePolygons> bake_tile(const TiledLevel& level, const TiledLevel::Tile& tile);

/// Builds Detour tile data from the kept patches; it is empty if no polygon is left. `links` are written only
/// for other programs, since Skulk attaches off-mesh links itself.
Result<NavTile> to_detour(const TilePolygons& source, const BakeSettings& settings, glm::ivec2 place,
                          std::span<const std::uint8_t> keeps_patch, std::span<const NavLink> links);

}  // namespace skulk
