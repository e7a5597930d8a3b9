#include <numeric>

#include <benchmark/benchmark.h>
#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMeshQuery.h>

#include "core/base/random.h"
#include "core/threads/thread_pool.h"
#include "runtime/systems/navmesh/nav_query.h"
#include "tests/bench/maps.h"
#include "tests/bench/town.h"

namespace skulk {

namespace {

/// The peer: Detour's own search on the same polygons. Gives the length.
float detour_path(dtNavMeshQuery& query, NavPoint from, NavPoint to) {
  constexpr int most = 4096;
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

/// Between random polygons of one island. The time is the mean.
void long_paths(benchmark::State& state) {
  constexpr std::size_t paths = 2000;
  const auto map = static_cast<std::size_t>(state.range(0));
  state.SetLabel(std::string(map_names.at(map)));
  ThreadPool threads;
  const auto mesh =
      NavMesh::create(bake_navmesh({solids_of(static_cast<Map>(map))}, bake_settings({}), threads)->navmesh)
          .value();
  std::shared_ptr<const NavGuide> guide;
  state.counters["guide_ms"] =
      1000 * seconds_for([&] { guide = std::make_shared<NavGuide>(*mesh, std::span<const Index>()); });
  NavQuery query(mesh, {}, guide);
  dtNavMeshQuery detour;
  detour.init(&mesh->detour(), 65'535);

  Random random{7};
  const auto anywhere = [&] {
    const NavMesh::Polygon& polygon = mesh->polygons()[random.below(mesh->polygons().size())];
    return NavPoint{polygon.ref, polygon.centre};
  };
  std::vector<std::pair<NavPoint, NavPoint>> ends;
  while (ends.size() < paths) {
    const NavPoint from = anywhere();
    if (const NavPoint to = anywhere(); (*mesh)[from.polygon].island == (*mesh)[to.polygon].island)
      ends.emplace_back(from, to);
  }

  struct Tally {
    std::vector<double> seconds = std::vector<double>(paths, HUGE_VAL);  ///< The best of each path's runs.
    double length = 0;
    [[nodiscard]] double mean() const { return std::accumulate(seconds.begin(), seconds.end(), 0.0) / paths; }
  };
  const auto run = [&](Tally& tally, const auto& length_of) {
    for (std::size_t at = 0; at < paths; ++at)
      tally.seconds[at] =
          std::min(tally.seconds[at],
                   seconds_for([&] { tally.length += length_of(ends[at].first, ends[at].second); }));
  };
  Tally ours;
  Tally peer;
  while (state.KeepRunning()) {
    run(ours, [&](NavPoint from, NavPoint to) { return query.find_path(from, to)->length(); });
    run(peer, [&](NavPoint from, NavPoint to) { return detour_path(detour, from, to); });
    state.SetIterationTime(ours.mean());
  }
  state.counters.insert(
      {{"detour_us", 1e6 * peer.mean()},
       {"times_faster", peer.mean() / ours.mean()},
       {"target", 4},
       {"slowest_times_faster", std::ranges::max(peer.seconds) / std::ranges::max(ours.seconds)},
       {"length_over_detours", ours.length / peer.length}});
}
BENCHMARK(long_paths)->DenseRange(0, 3)->UseManualTime()->Iterations(3)->Unit(benchmark::kMicrosecond);

}  // namespace

}  // namespace skulk
