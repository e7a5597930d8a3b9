#include <benchmark/benchmark.h>
#include <malloc.h>

#include "editors/analysis/recording/play_session.h"
#include "editors/analysis/study/study.h"
#include "editors/compiler/pack/batch.h"
#include "tests/bench/town.h"
#include "tests/support/scratch_folder.h"

namespace skulk {

namespace {

/// A hundred of the starter's animated agents: guards on patrol, villagers, children and dogs, and a player
/// who walks among them.
PlayablePtr hundred_agents(const ScratchFolder& folder, std::unique_ptr<Batch>& batch,
                           const Path& opened = {}) {
  expect(create_project(folder.path, StartingLevel::empty).has_value(), "the starter content is there");
  std::string objects =
      R"(<box id="ground" position="0 -0.25 0" size="130 0.5 130"/><player id="hero" route="beat-44" invulnerable="true"/>)";
  for (int agent = 0; agent < 100; ++agent) {
    const int x = agent % 10 * 12 - 54;
    const int z = agent / 10 * 12 - 54;
    objects += fmt::format(
        R"(<box id="hut-{0}" position="{3} 1 {4}" size="3 2 3"/><route id="beat-{0}"><point position="{1} 0 {2}" wait="1"/><point position="{5} 0 {6}"/></route>
      <agent id="agent-{0}" archetype="{7}" position="{1} 0 {2}" route="beat-{0}"/>)",
        agent, x, z, x + 4, z + 4, x + 8, z + 8,
        std::array{"guard", "villager", "guard", "child", "dog"}.at(agent % 5));
  }
  folder.write("levels/main.level", fmt::format(R"(<level version="1">{}</level>)", objects));
  folder.write("playtests/t.playtest", R"(<playtest version="1" seconds="2"><always if="true"/></playtest>)");
  std::ostringstream said;
  ThreadPool threads;
  batch = Batch::open(folder.path / opened, {said, said});
  PlayablePtr level = batch->load("", threads, {said, said});
  expect(level != nullptr, "the level plays");
  return level;
}

double heap_megabytes() {
  return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
}

/// Ten minutes, a second at a time: recorded, watched but not recorded, and bare.
void record_ten_minutes(benchmark::State& state) {
  const ScratchFolder folder;
  std::unique_ptr<Batch> batch;
  const PlayablePtr level = hundred_agents(folder, batch);
  ParallelFor alone;
  const Recording nothing{1, {{level}}};
  Playhead watched(nothing, alone);
  World bare(level->loaded_level, 1);
  const double heap = heap_megabytes();
  PlaySession recorded(level, 1, 1);
  std::array<double, 3> seconds{};
  const auto second_of = [](const auto& step) {
    return seconds_for([&] {
      for (Step each = 0; each < steps_per_second; ++each) step();
    });
  };
  while (state.KeepRunning()) {
    const double time = second_of([&] { recorded.step(); });
    recorded.take_events();
    seconds[0] += time;
    seconds[1] += second_of([&] { watched.step(); });
    seconds[2] += second_of([&] { bare.step(alone); });
    state.SetIterationTime(time / steps_per_second);
  }
  state.counters["over_unrecorded"] = seconds[0] / seconds[1];
  state.counters["over_bare"] = seconds[0] / seconds[2];
  state.counters["megabytes"] = heap_megabytes() - heap;

  constexpr int seeks = 300;
  Random random;
  Step most = 0;
  state.counters["seek_ms"] =
      1000.0 / seeks * seconds_for([&] {
        for (int seek = 0; seek < seeks; ++seek)
          most = std::max(most, recorded.seek(static_cast<Step>(random.below(recorded.recording().end))));
      });
  state.counters["most_steps_in_a_seek"] = most;
}
BENCHMARK(record_ten_minutes)->UseManualTime()->Iterations(600)->Unit(benchmark::kMicrosecond);

/// The time is that on two threads. The heap is read after each run.
void sweep_seeds(benchmark::State& state) {
  const ScratchFolder folder;
  std::unique_ptr<Batch> batch;
  const Study study = Study::of(hundred_agents(folder, batch, "playtests/t.playtest"),
                                std::vector<std::string>{"count('guard')"})
                          .value();
  const double heap = heap_megabytes();
  std::array<double, 2> seconds{};
  double peak = 0;
  while (state.KeepRunning()) {
    for (const int cores : {1, 2}) {
      ThreadPool threads(cores);
      Progress progress;
      const double time = seconds_for([&] {
        benchmark::DoNotOptimize(study.run({1, static_cast<std::uint64_t>(state.range())}, {}, 0, threads,
                                           progress,
                                           [&] { peak = std::max(peak, heap_megabytes() - heap); }));
      });
      seconds.at(cores - 1) += time;
      if (cores == 2) state.SetIterationTime(time);
    }
  }
  state.counters["two_cores_over_one"] = seconds[0] / seconds[1];
  state.counters["peak_megabytes"] = peak;
}
BENCHMARK(sweep_seeds)->UseManualTime()->Arg(50)->Arg(500)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace

}  // namespace skulk
