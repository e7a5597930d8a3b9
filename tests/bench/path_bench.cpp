#include <benchmark/benchmark.h>
#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMeshQuery.h>

#include "core/base/random.h"
#include "core/threads/thread_pool.h"
#include "runtime/systems/navmesh/nav_query.h"
#include "tests/bench/town.h"

namespace skulk {

namespace {

/// The peer: Detour's own search on the same polygons. Gives the length.
float detour_path(dtNavMeshQuery& query, NavPoint from, NavPoint to) {
  constexpr int most = 2048;
  static std::array<dtPolyRef, most> polygons;
  static std::array<Vec3, most> corners;
  const dtQueryFilter filter;
  int count = 0;
  query.findPath(from.polygon, to.polygon, glm::value_ptr(from.position), glm::value_ptr(to.position),
                 &filter, polygons.data(), &count, most);
  query.findStraightPath(glm::value_ptr(from.position), glm::value_ptr(to.position), polygons.data(), count,
                         glm::value_ptr(corners[0]), nullptr, nullptr, &count, most);
  float length = 0;
  for (int i = 1; i < count; ++i) length += glm::distance(corners[i - 1], corners[i]);
  return length;
}

void path_across_town(benchmark::State& state) {
  ThreadPool threads;
  const auto mesh = NavMesh::create(bake_navmesh({town()}, bake_settings({}), threads)->navmesh).value();
  NavQuery query(mesh);
  dtNavMeshQuery detour;
  detour.init(&mesh->detour(), 65'535);
  Random random;
  const auto anywhere = [&] {
    const NavMesh::Polygon& polygon = mesh->polygons()[random.below(mesh->polygons().size())];
    return NavPoint{polygon.ref, polygon.centre};
  };
  double peer_seconds = 0;
  double length = 0;
  double peer_length = 0;
  while (state.KeepRunning()) {
    NavPoint from = anywhere();
    NavPoint to = anywhere();
    while ((*mesh)[from.polygon].island != (*mesh)[to.polygon].island) from = std::exchange(to, anywhere());
    state.SetIterationTime(seconds_for([&] { length += query.find_path(from, to)->length(); }));
    peer_seconds += seconds_for([&] { peer_length += detour_path(detour, from, to); });
  }
  state.counters["detour_us"] = benchmark::Counter(1e6 * peer_seconds, benchmark::Counter::kAvgIterations);
  state.counters["length_over_detours"] = length / peer_length;
}
BENCHMARK(path_across_town)->UseManualTime()->Iterations(3000)->Unit(benchmark::kMicrosecond);

}  // namespace

}  // namespace skulk
