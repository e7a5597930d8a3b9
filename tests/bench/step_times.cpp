#include "tests/bench/step_times.h"

#include "editors/model/play/profile_log.h"
#include "tests/bench/town.h"

namespace skulk {

void StepTimes::run(const std::shared_ptr<const LoadedLevel>& level, Step steps,
                    const std::function<void(World&)>& act, const std::function<void(const State&)>& watch) {
  ParallelFor one_thread;
  // Profiling costs a little, so the first run only finds each step's slowest system.
  for (const bool profiles : {true, false, false}) {
    World world(level, 1);
    Profiler profiler(wall_clock);
    if (profiles) world.profile(&profiler);
    for (Step step = 0; step < steps; ++step) {
      const double seconds = seconds_for([&] {
        act(world);
        world.step(one_thread);
      });
      const auto systems = profiler.take().systems;
      note(step, seconds, static_cast<System>(std::ranges::max_element(systems) - systems.begin()));
      if (profiles && watch) watch(world.state());
    }
  }
}

void StepTimes::note(Step step, double seconds, System slowest) {
  if (step == steps_.size()) steps_.emplace_back(seconds, slowest);
  steps_[step].first = std::min(steps_[step].first, seconds);
}

void StepTimes::report(benchmark::State& state, std::string_view scene) const {
  constexpr Step settled = first_event / 2;
  double calm = 0;
  for (Step step = settled; step < first_event; ++step) calm += steps_[step].first / (first_event - settled);
  const auto worst = std::max_element(steps_.begin() + settled, steps_.end());
  state.SetIterationTime(calm);
  state.counters.insert(
      {{"worst_over_calm", worst->first / calm},
       {"target", 4},
       {"start_over_calm", std::max_element(steps_.begin(), steps_.begin() + settled)->first / calm}});
  state.SetLabel(fmt::format("{}: {:.2f} ms at step {}, most in {}", scene, 1000 * worst->first,
                             worst - steps_.begin(),
                             system_names.at(static_cast<std::size_t>(worst->second))));
}

}  // namespace skulk
