#include "tests/bench/plain_recast.h"

#include <atomic>
#include <numeric>

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

namespace skulk {
namespace {

int make_detour_tile(rcPolyMesh& mesh, const rcPolyMeshDetail& detail, const BakeSettings& settings) {
  std::fill_n(mesh.flags, mesh.npolys, 1);
  dtNavMeshCreateParams params{.verts = mesh.verts,
                               .vertCount = mesh.nverts,
                               .polys = mesh.polys,
                               .polyFlags = mesh.flags,
                               .polyAreas = mesh.areas,
                               .polyCount = mesh.npolys,
                               .nvp = mesh.nvp,
                               .detailMeshes = detail.meshes,
                               .detailVerts = detail.verts,
                               .detailVertsCount = detail.nverts,
                               .detailTris = detail.tris,
                               .detailTriCount = detail.ntris,
                               .walkableHeight = settings.agent_height,
                               .walkableRadius = settings.agent_radius,
                               .walkableClimb = settings.agent_climb,
                               .cs = mesh.cs,
                               .ch = mesh.ch,
                               .buildBvTree = true};
  rcVcopy(params.bmin, mesh.bmin);
  rcVcopy(params.bmax, mesh.bmax);
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size)) return 0;
  dtFree(data);
  return mesh.npolys;
}

int bake_plain_tile(const TiledLevel& level, const TiledLevel::Tile& tile, Partition partition) {
  const TileGrid& grid = level.grid;
  const BakeSettings& settings = grid.settings;
  std::vector<Vec3> corners;
  for (const std::uint32_t index : tile.triangles)
    std::ranges::copy(level.face_up(index), std::back_inserter(corners));
  std::vector<int> indices(corners.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::vector<unsigned char> areas(tile.triangles.size());
  const auto [low, high] = grid.surroundings(tile.place);
  const Bounds box{{low.x, level.bounds.min.y, low.y}, {high.x, level.bounds.max.y, high.y}};
  const int width = grid.cells + 2 * grid.border_cells();
  const auto count = static_cast<int>(areas.size());

  rcContext context(false);
  rcHeightfield solid;
  rcCompactHeightfield open;
  rcContourSet contours;
  rcPolyMesh mesh;
  const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail(rcAllocPolyMeshDetail(),
                                                                              rcFreePolyMeshDetail);
  rcCreateHeightfield(&context, solid, width, width, glm::value_ptr(box.min), glm::value_ptr(box.max),
                      settings.cell_size, settings.cell_height);
  rcMarkWalkableTriangles(&context, settings.agent_slope, glm::value_ptr(corners[0]), 3 * count,
                          indices.data(), count, areas.data());
  rcRasterizeTriangles(&context, glm::value_ptr(corners[0]), areas.data(), count, solid, grid.climb_cells());
  rcFilterLowHangingWalkableObstacles(&context, grid.climb_cells(), solid);
  rcFilterLedgeSpans(&context, grid.headroom_cells(), grid.climb_cells(), solid);
  rcFilterWalkableLowHeightSpans(&context, grid.headroom_cells(), solid);
  rcBuildCompactHeightfield(&context, grid.headroom_cells(), grid.climb_cells(), solid, open);
  rcErodeWalkableArea(&context, grid.radius_cells(), open);
  if (partition == Partition::layers) {
    rcBuildLayerRegions(&context, open, grid.border_cells(), settings.min_region_cells());
  } else {
    rcBuildDistanceField(&context, open);
    rcBuildRegions(&context, open, grid.border_cells(), settings.min_region_cells(), 20 * 20);
  }
  rcBuildContours(&context, open, 1.3F, 0, contours);
  if (contours.nconts == 0 || !rcBuildPolyMesh(&context, contours, 6, mesh)) return 0;
  rcBuildPolyMeshDetail(&context, mesh, open, 4 * settings.cell_size, 0.75F * settings.cell_height, *detail);
  return make_detour_tile(mesh, *detail, settings);
}

}  // namespace

int bake_with_plain_recast(const BakeInput& input, const BakeSettings& settings, Partition partition,
                           ParallelFor& threads) {
  const TiledLevel level = TiledLevel::sort(input, settings).value();
  std::atomic<int> polygons = 0;
  threads.run(level.tiles.size(), 1, [&](std::size_t begin, std::size_t end, std::size_t /*worker*/) {
    for (const TiledLevel::Tile& tile : std::span(level.tiles).subspan(begin, end - begin))
      polygons += tile.triangles.empty() ? 0 : bake_plain_tile(level, tile, partition);
  });
  return polygons;
}

}  // namespace skulk
