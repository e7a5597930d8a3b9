#pragma once

#include <functional>

#include <benchmark/benchmark.h>

#include "runtime/world/world.h"

namespace skulk {

/// The times of a run's steps on one thread. Runs repeat exactly, so each step counts with the best of its
/// times, which leaves out the machine's own hitches.
class StepTimes {
 public:
  /// A run starts with two seconds to settle and two calm ones. Things happen from this step on.
  static constexpr Step first_event = 4 * steps_per_second;

  /// `act` is called before each step, and its time counts towards that.
  void run(const std::shared_ptr<const LoadedLevel>& level, Step steps,
           const std::function<void(World&)>& act, const std::function<void(const State&)>& watch = {});
  void note(Step step, double seconds, System slowest = System::commit);

  /// Gives the calm mean as the time, the worst step over it, and the system that took most of that step.
  void report(benchmark::State& state, std::string_view scene) const;

 private:
  std::vector<std::pair<double, System>> steps_;
};

}  // namespace skulk
