#include "tests/bench/crowd_targets.h"

#include <fmt/format.h>

#include "runtime/world/world.h"
#include "tests/bench/town.h"

namespace skulk {

namespace {

constexpr Index headline_size = 10'000;

/// What `describe` makes of each scene at 10,000 agents.
template <class Describe>
std::string for_each_scene(const Describe& describe) {
  std::vector<std::string> parts;
  parts.reserve(scenes.size());
  for (const Scene scene : scenes) parts.push_back(describe(scene, crowd_result(scene, headline_size)));
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// The most steps that any of 10,000 guards goes without a tick of its tree, or without moving while it
/// walks.
std::pair<Step, Step> longest_neglect() {
  struct Ticks : TraceSink {
    std::vector<Step> last;
    void on_step(const State& state, std::span<const BrainReport> reports) override {
      last.resize(state.bodies.size());
      for (const BrainReport& report : reports) last[report.agent] = state.step;
    }
  } ticks;
  const CrowdScene scene = CrowdScene::of(Scene::patrols, headline_size);
  World world(scene.loaded_level, 1);
  ParallelFor alone;
  std::vector<Step> moved(world.state().bodies.size());
  std::pair<Step, Step> longest;
  while (world.state().step < steps_in(5)) {
    const std::vector<Body> before = world.state().bodies;
    world.step(alone, &ticks);
    const State& state = world.state();
    for (Index agent = scene.first; agent < state.bodies.size(); ++agent) {
      if (state.bodies[agent].position != before[agent].position ||
          glm::length(state.bodies[agent].avoidance_state.velocity) < 0.1F)
        moved[agent] = state.step;
      longest = {std::max(longest.first, state.step + 1 - ticks.last[agent]),
                 std::max(longest.second, state.step + 1 - moved[agent])};
    }
  }
  return longest;
}

double manor_times_real_time() {
  constexpr int runs = 20;
  constexpr double seconds = 60;
  const auto loaded_level = level_of_sample("manor");
  ParallelFor alone;
  return runs * seconds / seconds_for([&] {
           for (int seed = 1; seed <= runs; ++seed) {
             for (World world(loaded_level, seed); world.state().step < steps_in(seconds);) world.step(alone);
           }
         });
}

void print_scenes(std::ostream& out) {
  out << "\n| Scene | Agents | Two threads | One | dtCrowd | Arrivals | Overlap | Path | Sets off in | Path "
         "in |\n"
         "|---|---|---|---|---|---|---|---|---|---|\n";
  for (const Scene scene : scenes) {
    for (const Index agents : crowd_sizes) {
      const auto& [two, one, peer] = crowd_result(scene, agents);
      const auto both = [&two = two, &peer = peer](double CrowdQuality::* measure, double scale, int decimals,
                                                   std::string_view unit) {
        return fmt::format("{:.{}f}{}{}", scale * two.quality.*measure, decimals, unit,
                           peer ? fmt::format(" ({:.{}f})", scale * peer->quality.*measure, decimals) : "");
      };
      out << fmt::format("| {} | {} | {:.3g} ms | {} | {} | {} | {} | {} | {} | {} |\n",
                         scene_names.at(static_cast<std::size_t>(scene)), agents, two.costs.mean,
                         peer ? fmt::format("{:.3g} ms", one.costs.mean) : "",
                         peer ? fmt::format("{:.3g} ms", peer->costs.mean) : "",
                         both(&CrowdQuality::arrivals, 1, 3, ""), both(&CrowdQuality::overlap, 100, 2, "%"),
                         both(&CrowdQuality::path, 1, 3, ""), both(&CrowdQuality::reaction, 1, 2, " s"),
                         both(&CrowdQuality::path_wait, 1, 2, " s"));
    }
  }
}

}  // namespace

void print_crowd_targets(std::ostream& out) {
  const auto row = [&](std::string_view measure, std::string_view target, const std::string& measured) {
    out << fmt::format("| {} | {} | {} |\n", measure, target, measured);
  };
  const auto ratio = [](const auto& of) {
    return for_each_scene(
        [&](Scene scene, const CrowdResult& result) { return fmt::format("{:.2f}", of(scene, result)); });
  };
  using Result = const CrowdResult&;
  const auto larger = [](Scene scene) -> const CrowdRun& {
    return crowd_result(scene, 10 * headline_size).two_threads;
  };
  const auto [between_ticks, between_moves] = longest_neglect();
  const CrowdResult& swarm = crowd_result(Scene::swarm, headline_size);
  const CrowdResult& thousand = crowd_result(Scene::errands, 1'000);

  out << "\n| Measure, on two threads | Target | Measured: swarm, errands, patrols |\n|---|---|---|\n";
  row("dtCrowd's step over Skulk's, at 10,000", "",
      ratio([](Scene, Result r) { return r.peer->costs.mean / r.two_threads.costs.mean; }));
  row("The same on one thread", "15 or more",
      ratio([](Scene, Result r) { return r.peer->costs.mean / r.one_thread.costs.mean; }));
  row("99th percentile over the mean", "2 at most",
      ratio([](Scene, Result r) { return r.two_threads.costs.p99 / r.two_threads.costs.mean; }));
  row("Arrivals over dtCrowd's", "1 or more",
      ratio([](Scene, Result r) { return r.two_threads.quality.arrivals / r.peer->quality.arrivals; }));
  row("Overlap, beside dtCrowd's", "No more", for_each_scene([](Scene, Result r) {
        return fmt::format("{:.1f}% ({:.1f})", 100 * r.two_threads.quality.overlap,
                           100 * r.peer->quality.overlap);
      }));
  row("Path over Detour's", "1.05 at most",
      ratio([](Scene, Result r) { return r.two_threads.quality.path; }));
  row("Least rate of moving, sensing and thinking", "60, 10 and 10 Hz",
      fmt::format("{}, {} and {} Hz", steps_per_second / between_moves,
                  steps_per_second / swarm.two_threads.longest_between_looks,
                  steps_per_second / between_ticks));
  row("Slowest reaction", "0.2 s at most",
      ratio([](Scene, Result r) { return r.two_threads.quality.reaction; }) + " s");
  row("1,000 new goals: the last path", "1 s at most",
      fmt::format("{:.2f} s", thousand.two_threads.quality.path_wait));
  row("Their slowest step", "dtCrowd's mean at most",
      fmt::format("{:.2f} ms beside {:.2f} ms", thousand.two_threads.costs.slowest,
                  thousand.peer->costs.mean));
  row("Time for ten times the agents", "12 at most",
      ratio([&](Scene scene, Result r) { return larger(scene).costs.mean / r.two_threads.costs.mean; }));
  row("Memory for ten times the agents", "12 at most",
      ratio([&](Scene scene, Result r) { return 10 * larger(scene).heap_bytes / r.two_threads.heap_bytes; }));
  row("A rat's state", "Under 1 KB", fmt::format("{:.0f} bytes", swarm.two_threads.state_bytes));
  row("Steps that allocate, in the last 15 s", "None that is steady",
      ratio([](Scene, Result r) { return 100 * r.one_thread.allocating_steps; }) + "%");
  row("The manor on one core", "500 times real time", fmt::format("{:.0f} times", manor_times_real_time()));
  print_scenes(out);
  out << std::flush;
}

std::string crowd_scaling_plot() {
  constexpr std::array<std::string_view, 3> colours{"#2f7de1", "#1f9d63", "#d9772b"};
  const auto x_of = [](Index agents) { return 80 + 160 * (std::log10(agents) - 2); };
  const auto y_of = [](double milliseconds) { return 340 - 64 * (std::log10(milliseconds) + 2); };
  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 390" font-family="sans-serif" font-size="13">)"
      "\n<rect width=\"740\" height=\"390\" fill=\"white\"/>\n";
  const auto text = [&](double x, double y, std::string_view anchor, std::string_view words) {
    svg += fmt::format("<text x=\"{:.0f}\" y=\"{:.0f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor, words);
  };
  const auto line = [&](const std::string& points, std::string_view colour, bool is_dashed) {
    svg += fmt::format("<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\"{}/>\n", points,
                       colour, is_dashed ? R"( stroke-dasharray="6 4")" : "");
  };
  for (const double milliseconds : {0.01, 0.1, 1.0, 10.0, 100.0, 1000.0}) {
    line(fmt::format("80,{0:.0f} 560,{0:.0f}", y_of(milliseconds)), "#e6e6e6", false);
    text(72, y_of(milliseconds) + 4, "end", fmt::format("{} ms", milliseconds));
  }
  for (const Index agents : crowd_sizes) text(x_of(agents), 360, "middle", std::to_string(agents));
  text(320, 382, "middle", "Agents");
  for (const bool is_peer : {true, false}) {
    for (const Scene scene : scenes) {
      const auto index = static_cast<std::size_t>(scene);
      std::string points;
      for (const Index agents : crowd_sizes) {
        const CrowdResult& result = crowd_result(scene, agents);
        if (!is_peer || result.peer)
          points += fmt::format("{:.0f},{:.1f} ", x_of(agents),
                                y_of((is_peer ? *result.peer : result.two_threads).costs.mean));
      }
      line(points, colours.at(index), is_peer);
      const double y = (is_peer ? 40 : 120) + 22 * static_cast<double>(index);
      line(fmt::format("580,{0:.0f} 608,{0:.0f}", y), colours.at(index), is_peer);
      text(614, y + 4, "start", fmt::format("{}, {}", is_peer ? "dtCrowd" : "Skulk", scene_names.at(index)));
    }
  }
  return svg + "</svg>\n";
}

}  // namespace skulk
