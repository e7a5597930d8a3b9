#include <thread>

#include <benchmark/benchmark.h>

#include "core/assets/level_types.h"
#include "editors/compiler/project/project_files.h"
#include "editors/model/workbench/workbench.h"
#include "tests/bench/town.h"
#include "tests/support/scratch_folder.h"

namespace skulk {
namespace {

/// A project whose level holds this many objects, on a three-metre grid: boxes, markers, routes and their
/// agents.
struct CrowdedProject : ScratchFolder {
  explicit CrowdedProject(std::int64_t objects) {
    expect(create_project(path, StartingLevel::empty).has_value(), "the starter content is there");
    const auto side = static_cast<std::int64_t>(std::ceil(std::sqrt(objects)));
    std::string text = fmt::format(
        "<level version=\"1\">\n<box id=\"ground\" position=\"{0} -0.5 {0}\" size=\"{1} 1 {1}\"/>\n",
        3 * side / 2, 3 * side + 20);
    for (std::int64_t i = 0; i < objects; ++i) {
      const std::int64_t x = 3 * (i % side);
      const std::int64_t z = 3 * (i / side);
      if (i % 4 == 0) text += fmt::format("<box id=\"o{}\" position=\"{} 0.5 {}\"/>\n", i, x, z);
      if (i % 4 == 1) text += fmt::format("<marker id=\"o{}\" position=\"{} 0 {}\"/>\n", i, x, z);
      if (i % 4 == 2)
        text += fmt::format(
            "<route id=\"o{0}\"><point position=\"{1} 0 {2}\"/><point position=\"{1} 0 {3}\"/></route>\n", i,
            x, z, z + 1);
      if (i % 4 == 3)
        text += fmt::format("<agent id=\"o{}\" archetype=\"guard\" position=\"{} 0 {}\" route=\"o{}\"/>\n", i,
                            x, z, i - 1);
    }
    write("levels/main.level", text + "</level>\n");
  }
};

/// The seconds for one update of a drag with the gizmo: its transaction, the scene's update, and the checks.
double seconds_per_drag_update(std::int64_t objects, std::string_view id) {
  constexpr int updates = 2000;
  const CrowdedProject files(objects);
  Workbench bench(files.path);
  for (bench.poll(); bench.busy(); bench.poll()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  LevelSession& level = bench.level()->session;
  ToolBox& tools = bench.level()->tools;
  bench.selection.set({level.scene.ids().find(id)});
  level.snapping.enabled = false;
  level.frame_selection();

  const Gizmo gizmo = Gizmo::of(level, {}).value();
  const auto at = [&](float metres) {
    const Vec2 pixel = level.camera.project(gizmo.origin + Vec3(gizmo.length * 0.8F + metres, 0, 0)).value();
    return Pointer{pixel, level.camera.ray(pixel)};
  };
  tools.press(at(0));
  const auto update = [&](int step) {
    tools.move(at(0.3F + 0.002F * static_cast<float>(step % 100)));
    bench.poll();
  };
  update(0);
  expect(bench.history.previewing(), "the gizmo is being dragged");
  return seconds_for([&] {
           for (int step = 1; step <= updates; ++step) update(step);
         }) /
         updates;
}

void drag_among_10000(benchmark::State& state, std::string_view id) {
  while (state.KeepRunning()) {
    const double few = seconds_per_drag_update(100, id);
    const double many = seconds_per_drag_update(10'000, id);
    state.SetIterationTime(many);
    state.counters["among_100_us"] = 1e6 * few;
    state.counters["times_slower"] = many / few;
  }
}
BENCHMARK_CAPTURE(drag_among_10000, box, "o52")
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(drag_among_10000, route, "o54")
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(drag_among_10000, agent, "o55")
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMicrosecond);

/// Reading, the scene and the checks, without the bake.
void open_level(benchmark::State& state) {
  const CrowdedProject files(state.range(0));
  while (state.KeepRunning()) {
    Workbench bench(files.path);
    bench.bakes_automatically = false;
    bench.poll();
  }
  state.SetComplexityN(state.range(0));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(open_level)->Arg(1000)->Arg(10'000)->Arg(100'000)->Complexity()->Unit(benchmark::kMillisecond);

void save_level(benchmark::State& state) {
  const CrowdedProject files(state.range(0));
  Workbench bench(files.path);
  const Handle marker = bench.level()->session.scene.ids().find("o1");
  float height = 0;
  while (state.KeepRunning()) {
    bench.history.apply("",
                        [&](Transaction& edit) { edit.set(marker, marker_type.position, up * ++height); });
    expect(bench.save().empty(), "the level is saved");
  }
  state.SetComplexityN(state.range(0));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(save_level)->Arg(1000)->Arg(10'000)->Arg(100'000)->Complexity()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace skulk
