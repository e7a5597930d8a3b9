#pragma once

#include "runtime/systems/context/profiler.h"
#include "tests/bench/crowd_judge.h"

namespace skulk {

/// Milliseconds of a step. All but the last leave out the first two seconds.
struct StepCosts {
  static StepCosts of(std::vector<double> seconds);

  double mean = 0;
  double p99 = 0;
  double slowest = 0;
};

struct CrowdRun {
  StepCosts costs;
  CrowdQuality quality;
  std::vector<Vec3> player;  ///< After each step.

  // Of Skulk alone.
  std::vector<bool>
      drawn_away;          ///< By agent: a guard who noticed or heard something, as none of the peer's can.
  double state_bytes = 0;  ///< For each agent, at the end.
  double heap_bytes = 0;   ///< Likewise, with the world's working room.
  double allocating_steps = 0;     ///< The share of those in the second half, on the stepping thread.
  Step longest_between_looks = 0;  ///< Of a rat, which senses the player wherever that is.
};

inline constexpr Step crowd_steps = 30 * steps_per_second;

CrowdRun run_skulk(const CrowdScene& scene, int threads, Profiler* profiler = nullptr);
/// DetourCrowd, with the player that a run of Skulk had.
CrowdRun run_detour_crowd(const CrowdScene& scene, const CrowdRun& ours);

}  // namespace skulk
