#include <benchmark/benchmark.h>
#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/Recast.h>

#include "core/threads/thread_pool.h"
#include "tests/bench/town.h"

namespace skulk {

namespace {

/// The peer: Recast's stages over the whole level at once, with RecastDemo's defaults. Gives the polygons.
int bake_untiled(const Mesh& level, const BakeSettings& settings) {
  const int headroom = static_cast<int>(std::lround(settings.agent_height / settings.cell_height));
  const int climb = static_cast<int>(std::lround(settings.agent_climb / settings.cell_height));
  const float* vertices = glm::value_ptr(level.positions[0]);
  const auto* indices = reinterpret_cast<const int*>(level.triangles.data());
  const auto vertex_count = static_cast<int>(level.positions.size());
  const auto triangle_count = static_cast<int>(level.triangles.size());
  const glm::ivec3 cells(level.bounds.size() / settings.cell_size + 0.5F);
  rcContext context(false);
  rcHeightfield solid;
  rcCompactHeightfield open;
  rcContourSet contours;
  rcPolyMesh polygons;
  const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail(rcAllocPolyMeshDetail(),
                                                                              rcFreePolyMeshDetail);
  std::vector<unsigned char> areas(level.triangles.size());

  rcCreateHeightfield(&context, solid, cells.x, cells.z, glm::value_ptr(level.bounds.min),
                      glm::value_ptr(level.bounds.max), settings.cell_size, settings.cell_height);
  rcMarkWalkableTriangles(&context, settings.agent_slope, vertices, vertex_count, indices, triangle_count,
                          areas.data());
  rcRasterizeTriangles(&context, vertices, vertex_count, indices, areas.data(), triangle_count, solid, climb);
  rcFilterLowHangingWalkableObstacles(&context, climb, solid);
  rcFilterLedgeSpans(&context, headroom, climb, solid);
  rcFilterWalkableLowHeightSpans(&context, headroom, solid);
  rcBuildCompactHeightfield(&context, headroom, climb, solid, open);
  rcErodeWalkableArea(&context, static_cast<int>(std::lround(settings.agent_radius / settings.cell_size)),
                      open);
  rcBuildDistanceField(&context, open);
  rcBuildRegions(&context, open, 0, 8 * 8, 20 * 20);
  rcBuildContours(&context, open, 1.3F, static_cast<int>(12 / settings.cell_size), contours);
  rcBuildPolyMesh(&context, contours, 6, polygons);
  rcBuildPolyMeshDetail(&context, polygons, open, 6 * settings.cell_size, settings.cell_height, *detail);
  return polygons.npolys;
}

void bake_town(benchmark::State& state) {
  const std::vector<Solid> solids = town();
  Mesh whole;
  for (const Solid& solid : solids) whole.append(*solid.mesh, solid.transform);
  ThreadPool threads(2);
  double ours = 0;
  double peer = 0;
  while (state.KeepRunning()) {
    const double seconds = seconds_for([&] { bake_navmesh({solids}, bake_settings({}), threads).value(); });
    state.SetIterationTime(seconds);
    ours += seconds;
    peer += seconds_for([&] { state.counters["recast_polygons"] = bake_untiled(whole, bake_settings({})); });
  }
  state.counters["recast_ms"] = benchmark::Counter(1000 * peer, benchmark::Counter::kAvgIterations);
  state.counters["times_faster"] = peer / ours;
}
BENCHMARK(bake_town)->UseManualTime()->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace

}  // namespace skulk
