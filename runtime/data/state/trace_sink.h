#pragma once

#include <span>

#include "runtime/data/state/state.h"

namespace skulk {

/// Kinds other than `part` are reported only for the agent chosen with World::witness.
enum class ReportKind : std::uint8_t {
  part,
  value,   ///< subject: an operation that was evaluated.
  write,   ///< subject: a key's slot.
  event,   ///< subject: the name of an event that the chart processed.
  remark,  ///< subject: a node, which says in `logged` why it failed or what it chose.
};

/// What a node's tick returned, with Status::idle for a halt; a state that was entered (running) or left
/// (idle); or a transition that was taken (success).
struct BrainReport {
  Index agent = 0;
  Index part = no_index;
  Status status = Status::idle;
  bool began = false;    ///< The part was idle before this report.
  bool is_stub = false;  ///< An extra report from a Stub, sent before its node's usual one.
  std::string logged;    ///< The text passed to log(), or a formatted value. Such a report has no part.
  ReportKind kind = ReportKind::part;
  Index subject = no_index;
  Value value;
};

/// How tools watch a world. With no sink, a step gathers no reports.
class TraceSink {
 public:
  virtual ~TraceSink() = default;

  /// Whether the sink wants reports on nodes, states and transitions. If false, it gets only log() messages.
  [[nodiscard]] virtual bool follows_parts() const { return true; }

  /// Called on the stepping thread as each step ends. Reports are sorted by agent, then in the order they
  /// happened.
  virtual void on_step(const State& state, std::span<const BrainReport> reports) = 0;
};

}  // namespace skulk
