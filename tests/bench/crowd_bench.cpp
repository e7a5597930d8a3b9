#include <fstream>
#include <iostream>
#include <map>

#include <benchmark/benchmark.h>

#include "editors/model/play/profile_log.h"
#include "tests/bench/crowd_targets.h"

namespace skulk {

const CrowdResult& crowd_result(Scene scene, Index agents) {
  constexpr Index most_for_the_peer = 10'000;
  static std::map<std::pair<Scene, Index>, CrowdResult> results;
  const auto [entry, is_new] = results.try_emplace({scene, agents});
  CrowdResult& result = entry->second;
  if (!is_new) return result;
  const CrowdScene loaded = CrowdScene::of(scene, agents);
  result.two_threads = run_skulk(loaded, 2);
  if (agents > most_for_the_peer) return result;
  result.one_thread = run_skulk(loaded, 1);
  result.peer = run_detour_crowd(loaded, result.two_threads);
  return result;
}

namespace {

void label(benchmark::State& state) {
  state.SetLabel(std::string(scene_names.at(static_cast<std::size_t>(state.range(0)))));
}

void crowd_beside_detour(benchmark::State& state) {
  label(state);
  while (state.KeepRunning()) {
    const CrowdResult& result =
        crowd_result(static_cast<Scene>(state.range(0)), static_cast<Index>(state.range(1)));
    state.SetIterationTime(result.two_threads.costs.mean / 1000);
    if (result.peer)
      state.counters.insert(
          {{"one_thread_ms", result.one_thread.costs.mean}, {"detour_ms", result.peer->costs.mean}});
  }
}
BENCHMARK(crowd_beside_detour)
    ->ArgsProduct({{0, 1, 2}, {crowd_sizes.begin(), crowd_sizes.end()}})
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

/// Skulk alone and on one thread, for tuning: it takes seconds where the peer takes minutes.
void crowd_by_system(benchmark::State& state) {
  label(state);
  const CrowdScene scene =
      CrowdScene::of(static_cast<Scene>(state.range(0)), static_cast<Index>(state.range(1)));
  while (state.KeepRunning()) {
    Profiler profiler(wall_clock);
    const CrowdRun run = run_skulk(scene, 1, &profiler);
    state.SetIterationTime(run.costs.mean / 1000);
    const StepProfile profile = profiler.take();
    for (std::size_t system = 0; system < system_names.size(); ++system)
      state.counters[std::string(system_names.at(system))] =
          1000 * profile.systems.at(system) / profile.steps;
    state.counters.insert({{"p99", run.costs.p99},
                           {"arrivals", run.quality.arrivals},
                           {"overlap", run.quality.overlap},
                           {"path", run.quality.path},
                           {"reaction", run.quality.reaction},
                           {"wait", run.quality.path_wait},
                           {"bytes", run.state_bytes},
                           {"allocating", run.allocating_steps}});
  }
}
BENCHMARK(crowd_by_system)
    ->ArgsProduct({{0, 1, 2}, {10'000}})
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

void crowd_targets(benchmark::State& state) {
  while (state.KeepRunning()) print_crowd_targets(std::cout);
  if (const char* file = std::getenv("SKULK_SCALING_PLOT")) std::ofstream(file) << crowd_scaling_plot();
}
BENCHMARK(crowd_targets)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace

}  // namespace skulk
