#pragma once

#include <span>

#include "runtime/data/state/state.h"

namespace skulk {

/// Only a witnessed agent gives any but the first kind.
enum class ReportKind : std::uint8_t {
  part,
  value,  ///< subject: an operation that was evaluated.
  write,  ///< subject: a key's slot.
  event,  ///< subject: the text of one that the chart took up.
};

/// What a node's tick returned, with Status::idle for a halt; a state that was entered (running) or left
/// (idle); or a transition that was taken (success).
struct BrainReport {
  Index agent = 0;
  Index part = no_index;
  Status status = Status::idle;
  bool began = false;    ///< It was idle before.
  bool is_stub = false;  ///< A stub's own word, which comes before its node's usual report.
  std::string logged;    ///< What log() was given, or a value as it is spelled. Such a report has no part.
  ReportKind kind = ReportKind::part;
  Index subject = no_index;
  Value value;
};

/// How tools watch a world. With no sink, a step gathers no reports.
class TraceSink {
 public:
  virtual ~TraceSink() = default;

  /// Otherwise it is told only what log() was given.
  [[nodiscard]] virtual bool follows_parts() const { return true; }

  /// Called on the stepping thread as each step ends. Reports are sorted by agent, then in the order they
  /// happened.
  virtual void on_step(const State& state, std::span<const BrainReport> reports) = 0;
};

}  // namespace skulk
