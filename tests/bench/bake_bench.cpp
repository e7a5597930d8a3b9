#include <benchmark/benchmark.h>
#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/Recast.h>

#include "core/base/archive.h"
#include "core/base/random.h"
#include "core/threads/thread_pool.h"
#include "runtime/systems/navmesh/nav_mesh.h"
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
  for (const Solid& solid : solids) {
    const auto first = static_cast<std::uint32_t>(whole.positions.size());
    for (const Vec3 position : solid.mesh->positions)
      whole.add_vertex(transform_point(solid.transform, position), up);
    for (const glm::uvec3 corners : solid.mesh->triangles) whole.triangles.push_back(corners + first);
  }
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
BENCHMARK(bake_town)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

void bake_town_with_links(benchmark::State& state) {
  const BakeInput input{town()};
  BakeSettings with_links = bake_settings({});
  with_links.links = {.drop_height = 4, .jump_distance = 2.5F, .jump_height = 1.5F};
  ThreadPool threads(2);
  double with = 0;
  double without = 0;
  while (state.KeepRunning()) {
    const double seconds = seconds_for([&] {
      state.counters["links"] =
          static_cast<double>(bake_navmesh(input, with_links, threads).value().navmesh.links.size());
    });
    state.SetIterationTime(seconds);
    with += seconds;
    without += seconds_for([&] { bake_navmesh(input, bake_settings({}), threads).value(); });
  }
  state.counters["percent_added"] = 100 * (with / without - 1);
  state.counters["target_percent"] = 50;
}
BENCHMARK(bake_town_with_links)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

/// Moves a two-metre box by a metre, at random places, and holds each result against a full bake.
void rebake_after_moving_a_box(benchmark::State& state) {
  BakeInput input{town()};
  Bounds bounds;
  for (const Solid& solid : input.solids) bounds.add(solid.bounds());
  input.solids.push_back({std::make_shared<Mesh>(unit_cube())});
  ThreadPool threads(2);
  Random random;
  TileCache tiles;
  double full = 0;
  double partial = 0;
  while (state.KeepRunning()) {
    const Vec3 place(random.between(bounds.min.x, bounds.max.x), 1,
                     random.between(bounds.min.z, bounds.max.z));
    input.solids.back().transform = compose(place, {}, Vec3(2));
    tiles = bake_navmesh(input, bake_settings({}), threads, tiles).value().tiles;

    input.solids.back().transform = compose(place + Vec3(1, 0, 0), {}, Vec3(2));
    Bake updated;
    Bake fresh;
    const double seconds =
        seconds_for([&] { updated = bake_navmesh(input, bake_settings({}), threads, tiles).value(); });
    state.SetIterationTime(seconds);
    partial += seconds;
    full += seconds_for([&] { fresh = bake_navmesh(input, bake_settings({}), threads).value(); });
    state.counters["meshes_that_differ"] += first_difference(updated.navmesh, fresh.navmesh) ? 1 : 0;
    state.counters["graph_ms"] += 1000 * seconds_for([&] { NavMesh::create(updated.navmesh).value(); }) /
                                  static_cast<double>(state.max_iterations);
  }
  state.counters["percent_of_full"] = 100 * partial / full;
}
BENCHMARK(rebake_after_moving_a_box)->UseManualTime()->Iterations(20)->Unit(benchmark::kMillisecond);

}  // namespace

}  // namespace skulk
