#pragma once

#include <ostream>

#include "runtime/data/definitions/definitions.h"
#include "runtime/data/state/trace_sink.h"

namespace skulk {

/// Writes JSON lines: each agent ten times a second, and each event.
class TraceWriter final : public TraceSink {
 public:
  TraceWriter(std::ostream& out, const Definitions& definitions) : out_(out), definitions_(definitions) {}

  void on_step(const State& state, std::span<const BrainReport> reports) override;

 private:
  std::ostream& out_;
  const Definitions& definitions_;
};

}  // namespace skulk
