#include "editors/analysis/study/tuner.h"
#include "tests/bench/crowd_scene.h"
#include "tests/bench/maps.h"
#include "tests/bench/step_times.h"
#include "tests/bench/town.h"
#include "tests/support/scratch_folder.h"

namespace skulk {
namespace {

/// Squads of five with the outpost's brain, on a field of sandbags and containers. The two sides patrol on
/// either side of a fence, which is then taken away.
void worst_step_firefight(benchmark::State& state) {
  const auto squads = static_cast<int>(state.range(0)) / 10;
  const ScratchFolder folder;
  std::filesystem::copy(Path(SKULK_SOURCE_DIR) / "samples/outpost", folder.path,
                        std::filesystem::copy_options::recursive);
  const int width = 12 * squads;
  std::string objects = fmt::format(
      R"(<box id="ground" position="0 -0.25 0" size="{} 0.5 60"/><marker id="rally" position="0 0 28"/><marker id="door"/><marker id="yard"/>)",
      width + 10);
  Random random;
  for (int index = 0; index < 8 * squads; ++index)
    objects +=
        fmt::format(R"(<instance id="c{}" prefab="prefabs/{}.prefab" position="{} 0 {}" rotation="0 {} 0"/>)",
                    index, index % 8 == 7 ? "container" : "sandbags", 6 * (index / 4) - width / 2 + 3,
                    std::array{-12, -6, 6, 12}[index % 4], random.between(-25, 25));
  for (int index = 0; index < 10 * squads; ++index) {
    const int side = index % 2 == 0 ? 1 : -1;
    objects += fmt::format(
        R"(<agent id="s{}" archetype="{}" faction="{}" squad="q{}-{}" position="{} 0 {}" rotation="0 {} 0"/>)",
        index, index % 10 < 2 ? "sergeant" : "rifleman", side > 0 ? "garrison" : "raiders", index / 10,
        index % 2, 1.2 * index - 0.5 * width, 9 * side, side > 0 ? 180 : 0);
  }
  objects += fmt::format(R"(<door id="fence" size="{} 3 0.2" bolted="true"/>)", width + 10);
  folder.write("levels/main.level", fmt::format(R"(<level version="1">{}</level>)", objects));
  const auto level = level_of_project(folder.path);
  while (state.KeepRunning()) {
    StepTimes times;
    std::set<Index> dead;
    times.run(
        level, StepTimes::first_event + 20 * steps_per_second,
        [](World& world) {
          if (world.state().step == StepTimes::first_event)
            world.apply({WorldCommand::Kind::signal, "fence", "open"});
        },
        [&](const State& now) {
          for (const Event& event : now.events) {
            if (event.kind == EventKind::die) dead.insert(event.agent);
          }
        });
    state.counters["killed"] = static_cast<double>(dead.size());
    times.report(state, "soldiers open fire");
  }
}
BENCHMARK(worst_step_firefight)
    ->Arg(200)
    ->Arg(800)
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

/// On seeded win-rate curves, whose truth is known. The grid is the coarsest even one that is sure to hold a
/// value within 3 points, with as many runs at each value as the search's own confirmation.
void tuning_beside_a_grid(benchmark::State& state) {
  constexpr int rounds = 500;
  Random random;
  while (state.KeepRunning()) {
    std::vector<double> shares;
    double runs = 0;
    int within = 0;
    for (int round = 0; round < rounds; ++round) {
      const double middle = random.between(25, 75);
      const double width = random.between(2, 10);
      const double wanted = random.between(0.2F, 0.8F);
      const auto rate_at = [&](const Tuner::Trial& trial) {
        return 1 / (1 + std::exp((middle - parse_number(trial.settings[0].second).value()) / width));
      };
      Tuner tuner({TunedRange::parse("a.b.c=0..100").value()},
                  TuningGoal::of(TuningGoal::Measure::win_rate, wanted));
      while (const Tuner::Trial* trial = tuner.next()) {
        Measurement sample;
        while (sample.runs < trial->seeds.count) sample.add({1, random.unit() < rate_at(*trial) ? 1U : 0U});
        tuner.take(sample);
      }
      const double grid_values = std::ceil(100 * wanted * (1 - wanted) / width / 0.06) + 1;
      shares.push_back(100 * static_cast<double>(tuner.runs()) /
                       (grid_values * static_cast<double>(tuner.result().sample.runs)));
      runs += static_cast<double>(tuner.runs()) / rounds;
      within += std::abs(rate_at(tuner.result()) - wanted) <= 0.03 ? 1 : 0;
    }
    std::ranges::sort(shares);
    state.counters["median_percent_of_grid"] = shares[rounds / 2];
    state.counters["worst_percent_of_grid"] = shares.back();
    state.counters["target_percent"] = 25;
    state.counters["mean_runs"] = runs;
    state.counters["percent_truly_within"] = 100.0 * within / rounds;
  }
}
BENCHMARK(tuning_beside_a_grid)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace skulk
