#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

namespace skulk {

// Every search is paid for in operations: paths, spatial queries, wandering, hearing and spawning. One is a
// portal that a search goes through, or as much other work: about 0.15 µs. They are counted and never timed,
// so every machine puts off the same work. What a step cannot pay for waits, and the longest wait goes first.

using Operations = std::size_t;

/// What one step may spend on each kind of work. Each grows with the crowd, as a calm step does.
struct StepBudget {
  explicit constexpr StepBudget(std::size_t agents)
      : hearing(share(agents, 3)),
        thinking(share(agents, 3)),
        paths(share(agents, 4)),
        flooding(share(agents, 3) / 2),
        spawning(share(agents, 2)) {}

  Operations hearing;
  Operations thinking;  ///< On searches from brains, and on thinking out of turn.
  Operations paths;
  Operations flooding;  ///< For each crowd that shares a goal.
  Operations spawning;

 private:
  /// The least is more than a level of a hundred agents usually wants, so nothing waits there.
  static constexpr Operations share(std::size_t agents, Operations each) {
    return std::max<Operations>(3000, agents * each);
  }
};

/// A step's work is dealt into lanes, each with its own part of a budget. One thread takes a whole lane, so
/// who must wait does not depend on the number of threads.
struct LaneBudget {
  Operations end = std::numeric_limits<Operations>::max();  ///< The worker's count at which it is spent.
  Operations size = end;
  std::size_t number = 0;
  std::size_t count = 1;  ///< Of the step's lanes.
  // Of the agent whose turn it is.
  bool had_budget = false;  ///< When its turn began.
  bool has_kept_waiting = false;

  /// A search that is larger than a lane may start in only a few of them in each step.
  [[nodiscard]] bool has_turn(Operations expected, std::size_t step) const {
    return (number + step) % std::min(expected / size + 1, count) == 0;
  }
};

}  // namespace skulk
