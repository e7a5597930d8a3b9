#pragma once

#include "core/editing/history.h"
#include "editors/analysis/playtest/expression.h"
#include "editors/analysis/recording/play_session.h"

namespace skulk {

/// Where a run stops: as a node starts, a state is entered or a transition is taken.
class Breakpoints {
 public:
  static bool can_hold(const Project& project, Handle element);
  /// Each breakpoint's condition, which may be empty. A deleted element keeps its breakpoint, so that undo
  /// restores it.
  [[nodiscard]] const std::map<Handle, std::string>& all() const { return conditions_; }
  void toggle(Handle element);
  /// Adds the breakpoint if need be.
  Result<> set_condition(Handle element, std::string_view condition);

  /// The first report that hits a breakpoint whose condition is true at the end of the step. A condition that
  /// cannot be evaluated is false.
  const BrainReport* first_hit(PlaySession& session, std::span<const BrainReport> reports);
  /// Call it when another run begins, or this one's level changes.
  void forget_run() { compiled_.clear(); }

  Signal<> changed;

 private:
  bool holds(PlaySession& session, const BrainReport& report, std::string_view text);

  std::map<Handle, std::string> conditions_;
  std::map<std::pair<const BrainSources*, Index>, Result<Expression>> compiled_;  ///< By brain and part.
};

}  // namespace skulk
