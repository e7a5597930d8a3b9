#include "core/bake/tile_baker.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

namespace skulk {
namespace {

// RecastDemo's defaults, in cells.
constexpr int min_region_area = 8 * 8;
constexpr int merge_region_area = 20 * 20;
constexpr float max_edge_error = 1.3F;
constexpr float detail_sample_distance = 6;
constexpr float detail_max_error = 1;

template <class T>
using RecastPtr = std::unique_ptr<T, void (*)(T*)>;

// The margin keeps 0.6 / 0.2 at three cells, whichever way the floats round.
int cells_at_least(float length, float cell) {
  return static_cast<int>(std::ceil(length / cell - 1e-4F));
}
int cells_at_most(float length, float cell) {
  return static_cast<int>(std::floor(length / cell + 1e-4F));
}

Result<NavTile> to_detour(const BakeSettings& settings, glm::ivec2 tile, rcPolyMesh& polygons,
                          const rcPolyMeshDetail& detail) {
  std::fill_n(polygons.flags, polygons.npolys, 1);
  std::fill_n(polygons.areas, polygons.npolys, 0);
  dtNavMeshCreateParams params{};
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyAreas = polygons.areas;
  params.polyFlags = polygons.flags;
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  params.detailMeshes = detail.meshes;
  params.detailVerts = detail.verts;
  params.detailVertsCount = detail.nverts;
  params.detailTris = detail.tris;
  params.detailTriCount = detail.ntris;
  params.walkableHeight = settings.agent_height;
  params.walkableRadius = settings.agent_radius;
  params.walkableClimb = std::max(settings.agent_climb, settings.cell_height);
  params.tileX = tile.x;
  params.tileY = tile.y;
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);
  params.cs = settings.cell_size;
  params.ch = settings.cell_height;
  params.buildBvTree = true;

  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size)) return failure("has too many polygons; use larger cells");
  NavTile baked{tile.x, tile.y, static_cast<std::uint32_t>(polygons.npolys), {data, data + size}};
  dtFree(data);
  return baked;
}

}  // namespace

int TileGrid::radius_cells() const {
  return cells_at_least(settings.agent_radius, settings.cell_size);
}

Result<NavTile> bake_tile(const TileGrid& grid, glm::ivec2 tile, std::span<const Triangle> triangles) {
  const BakeSettings& settings = grid.settings;
  const int headroom = std::max(3, cells_at_least(settings.agent_height, settings.cell_height));
  const int climb = cells_at_most(settings.agent_climb, settings.cell_height);
  const int border = grid.border_cells();
  const int width = grid.cells + 2 * border;

  Bounds bounds;
  std::vector<unsigned char> areas;
  const float flattest_wall = std::cos(glm::radians(settings.agent_slope + 0.01F));
  for (const Triangle& triangle : triangles) {
    for (const Vec3 corner : triangle) bounds.add(corner);
    const Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    areas.push_back(normal.y > flattest_wall * glm::length(normal) ? RC_WALKABLE_AREA : RC_NULL_AREA);
  }
  // Recast rounds heights up. Starting just above a multiple of the cell height keeps a floor at that
  // multiple from rising a whole cell.
  const float floor = (std::floor(bounds.min.y / settings.cell_height) - 0.98F) * settings.cell_height;
  const Vec2 low = Vec2(tile * grid.cells - border) * settings.cell_size;
  const Vec2 high = Vec2((tile + 1) * grid.cells + border) * settings.cell_size;
  bounds = {{low.x, floor, low.y}, {high.x, bounds.max.y + settings.agent_height, high.y}};
  if (bounds.size().y / settings.cell_height > RC_SPAN_MAX_HEIGHT) {
    return failure("is {} m tall, over the limit of {} cells; check the scale, or use taller cells",
                   format_number(bounds.size().y), RC_SPAN_MAX_HEIGHT);
  }

  rcContext context(false);
  const auto too_complex = [] {
    return failure("is too intricate to bake; simplify it, or use larger cells");
  };
  const RecastPtr<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
  if (!rcCreateHeightfield(&context, *solid, width, width, glm::value_ptr(bounds.min),
                           glm::value_ptr(bounds.max), settings.cell_size, settings.cell_height) ||
      !rcRasterizeTriangles(&context, glm::value_ptr(triangles[0][0]), areas.data(),
                            static_cast<int>(areas.size()), *solid, climb)) {
    return too_complex();
  }
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, headroom, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, headroom, *solid);

  const RecastPtr<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const RecastPtr<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  if (!rcBuildCompactHeightfield(&context, headroom, climb, *solid, *open) ||
      !rcErodeWalkableArea(&context, grid.radius_cells(), *open) || !rcBuildDistanceField(&context, *open) ||
      !rcBuildRegions(&context, *open, border, min_region_area, merge_region_area) ||
      !rcBuildContours(&context, *open, max_edge_error, 0, *contours)) {
    return too_complex();
  }
  if (contours->nconts == 0) return NavTile{tile.x, tile.y};

  const RecastPtr<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
  const RecastPtr<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  if (!rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) ||
      !rcBuildPolyMeshDetail(&context, *polygons, *open, detail_sample_distance * settings.cell_size,
                             detail_max_error * settings.cell_height, *detail)) {
    return too_complex();
  }
  if (polygons->npolys == 0) return NavTile{tile.x, tile.y};
  // Recast lifts detail vertices by a cell but not the polygons' own, which would put bumps in every slope.
  for (int i = 0; i < detail->nverts; ++i) detail->verts[3 * i + 1] -= settings.cell_height;
  return to_detour(settings, tile, *polygons, *detail);
}

}  // namespace skulk
