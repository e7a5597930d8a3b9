// Packs, saves and long runs, through the C API.

#include <benchmark/benchmark.h>

#include "tests/bench/packed_game.h"
#include "tests/bench/town.h"

namespace skulk {
namespace {

std::string_view save(skulk_world world) {
  const void* bytes = nullptr;
  std::size_t size = 0;
  skulk_save(world, &bytes, &size);
  return {static_cast<const char*>(bytes), size};
}

/// Fifty of the starter's guards live. Each step, the oldest leaves and another comes.
class Turnover {
 public:
  Turnover(skulk_world world, int spawns) : world(world) {
    for (int spawn = 0; spawn < spawns; ++spawn) step();
  }

  void step() {
    skulk_agent& place = living_.at(spawned_ % living_.size());
    if (spawned_ >= living_.size()) skulk_remove_agent(world, place);
    const auto along = [](std::size_t number) { return static_cast<float>(number % 7 * 4) - 12; };
    skulk_spawn(world, "guard", {along(spawned_), 0, along(spawned_ / 7)}, 0, &place);
    ++spawned_;
    skulk_step(world);
  }

  skulk_world world;

 private:
  std::array<skulk_agent, 50> living_{};
  std::size_t spawned_ = 0;
};

/// The time is that of a step and a spawn after 100,000. Each ratio is to the same after 1,000.
void run_after_many_spawns(benchmark::State& state) {
  PackedGame game;
  game.write_level("main", 40, "");
  game.pack();
  Turnover late(game.start(), 100'000);
  std::array<double, 2> steps{};
  std::array<double, 2> saves{};
  std::array<double, 2> bytes{};
  while (state.KeepRunning()) {
    Turnover early(game.start(), 1000);
    const double before = steps[1];
    for (Step step = 0; step < 120; ++step) {
      for (const int run : {0, 1}) {
        Turnover& own = run == 0 ? early : late;
        steps.at(run) += seconds_for([&] { own.step(); });
        saves.at(run) += seconds_for([&] { bytes.at(run) += static_cast<double>(save(own.world).size()); });
      }
    }
    state.SetIterationTime((steps[1] - before) / 120);
    skulk_destroy_world(early.world);
  }
  state.counters["step_ratio"] = steps[1] / steps[0];
  state.counters["save_ratio"] = saves[1] / saves[0];
  state.counters["size_ratio"] = bytes[1] / bytes[0];
  state.counters["save_megabytes"] = bytes[1] / 1e6 / 120 / static_cast<double>(state.iterations());
}
BENCHMARK(run_after_many_spawns)->UseManualTime()->Iterations(10)->Unit(benchmark::kMicrosecond);

/// From the file to the end of the first step. Each level has its own walls, route and agents.
void open_a_pack_of_200_levels(benchmark::State& state) {
  PackedGame game;
  for (int level = 0; level < 200; ++level)
    game.write_level(
        level == 0 ? "main" : fmt::format("room-{}", level), 30 + level % 11,
        fmt::format(R"(<box id="wall" position="{0} 1 {1}" size="6 2 1"/><player id="hero" position="9 0 9"/>
        <route id="beat"><point position="-9 0 {0}"/><point position="9 0 {1}"/></route>
        <agent id="guard-{2}" archetype="guard" position="-9 0 -9" route="beat"/>
        <agent id="dog-{2}" archetype="dog" position="9 0 -9"/>)",
                    level % 13 - 6, level / 13 - 7, level));
  state.counters["packing_seconds"] = seconds_for([&] { game.pack(); });
  state.counters["megabytes"] = static_cast<double>(file_size(game.file)) / 1e6;
  while (state.KeepRunning()) skulk_destroy_world(game.start());
}
BENCHMARK(open_a_pack_of_200_levels)->Iterations(10)->Unit(benchmark::kMillisecond);

void save_10000_agents(benchmark::State& state) {
  PackedGame game;
  game.write_level("main", 300,
                   R"(<spawner id="all" radius="140"><wave archetype="guard" count="10000"/></spawner>)");
  game.pack();
  const skulk_world world = game.start();
  std::uint32_t agents = 0;
  while (skulk_list_agents(world, nullptr, 0, &agents), agents < 10'000) skulk_step(world);
  while (state.KeepRunning()) benchmark::DoNotOptimize(save(world));

  const std::string saved(save(world));
  state.counters["megabytes"] = static_cast<double>(saved.size()) / 1e6;
  state.counters["restore_ms"] =
      1000 * seconds_for([&] {
        expect(skulk_restore(world, saved.data(), saved.size()) == SKULK_OK, "the save loads");
      });
}
BENCHMARK(save_10000_agents)->Iterations(20)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace skulk
