#include <benchmark/benchmark.h>

#include "core/base/archive.h"
#include "core/base/random.h"
#include "core/threads/thread_pool.h"
#include "runtime/systems/navmesh/nav_mesh.h"
#include "tests/bench/maps.h"
#include "tests/bench/plain_recast.h"
#include "tests/bench/town.h"

namespace skulk {

namespace {

double best_of_three(const std::function<void()>& work) {
  return std::min({seconds_for(work), seconds_for(work), seconds_for(work)});
}

BakeSettings without_cover() {
  BakeSettings settings = bake_settings({});
  settings.cover_height = 0;
  return settings;
}

void bake_with_cover(benchmark::State& state) {
  const auto map = static_cast<Map>(state.range(0));
  state.SetLabel(std::string(map_names.at(static_cast<std::size_t>(map))));
  const BakeInput input{solids_of(map)};
  ThreadPool threads(2);
  while (state.KeepRunning()) {
    const double seconds = best_of_three([&] {
      state.counters["points"] =
          static_cast<double>(bake_navmesh(input, bake_settings({}), threads).value().navmesh.cover.size());
    });
    state.SetIterationTime(seconds);
    state.counters["percent_added"] =
        100 * (seconds / best_of_three([&] { bake_navmesh(input, without_cover(), threads).value(); }) - 1);
    state.counters["target_percent"] = 33;
  }
}
BENCHMARK(bake_with_cover)->DenseRange(0, 3)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

/// On two threads each. Recast finds no cover, so Skulk is asked for none.
void bake_beside_recast(benchmark::State& state) {
  const auto map = static_cast<Map>(state.range(0));
  state.SetLabel(std::string(map_names.at(static_cast<std::size_t>(map))));
  const BakeInput input{solids_of(map)};
  ThreadPool threads(2);
  const auto peer = [&](Partition partition) {
    return best_of_three([&] { bake_with_plain_recast(input, bake_settings({}), partition, threads); });
  };
  while (state.KeepRunning()) {
    const double seconds = best_of_three([&] { bake_navmesh(input, without_cover(), threads).value(); });
    state.SetIterationTime(seconds);
    state.counters["times_faster"] = peer(Partition::watershed) / seconds;
    // Recast's layers cannot number the rows of so many storeys.
    if (map != Map::tower) state.counters["times_faster_than_layers"] = peer(Partition::layers) / seconds;
    state.counters["target"] = 2;
  }
}
BENCHMARK(bake_beside_recast)
    ->DenseRange(0, 3)
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

/// Towns side by side. The time is for each.
void bake_many_towns(benchmark::State& state) {
  const std::vector<Solid> solids = town();
  Bounds bounds;
  for (const Solid& solid : solids) bounds.add(solid.bounds());
  const auto towns = static_cast<int>(state.range(0));
  const auto side = static_cast<int>(std::ceil(std::sqrt(towns)));
  BakeInput input;
  for (int number = 0; number < towns; ++number) {
    const int row = number / side;
    for (const Solid& solid : solids)
      input.solids.push_back(
          {solid.mesh, compose(Vec3(number % side, 0, row) * bounds.size(), {}, Vec3(1)) * solid.transform});
  }
  ThreadPool threads(2);
  while (state.KeepRunning())
    state.SetIterationTime(seconds_for([&] { bake_navmesh(input, bake_settings({}), threads).value(); }) /
                           towns);
}
BENCHMARK(bake_many_towns)
    ->Arg(1)
    ->Arg(10)
    ->Arg(40)
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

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
