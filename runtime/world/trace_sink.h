#pragma once

#include <span>

#include "runtime/world/state.h"

namespace skulk {

/// What one node's tick returned. A halt is reported as Status::idle.
struct NodeReport {
  Index agent = 0;
  Index node = 0;
  Status status = Status::idle;
};

/// How tools watch a world. With no sink, a step gathers no reports.
class TraceSink {
 public:
  virtual ~TraceSink() = default;

  /// Called on the stepping thread as each step ends. Reports are sorted by agent, then in the order they
  /// happened.
  virtual void on_step(const State& state, std::span<const NodeReport> reports) = 0;
};

}  // namespace skulk
