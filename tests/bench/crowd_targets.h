#pragma once

#include <ostream>

#include "tests/bench/crowd_runs.h"

namespace skulk {

/// One scene at one size.
struct CrowdResult {
  CrowdRun two_threads;
  CrowdRun one_thread;           ///< Only where there is a peer.
  std::optional<CrowdRun> peer;  ///< Up to 10,000 agents.
};

/// Each is measured once, however often it is asked for.
const CrowdResult& crowd_result(Scene scene, Index agents);
inline constexpr std::array<Index, 4> crowd_sizes{100, 1'000, 10'000, 100'000};

/// As Markdown tables.
void print_crowd_targets(std::ostream& out);
/// The time of a step by the number of agents, as SVG.
std::string crowd_scaling_plot();

}  // namespace skulk
