#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// Chooses a chart's transitions and takes them. The names in comments are those of SCXML's Appendix D.
class Microstep {
 public:
  explicit Microstep(const AgentContext& context);

  /// Enters the initial states.
  void start();
  /// Takes the transitions that `event` enables, or the eventless ones for no_index. False if there were
  /// none.
  bool take(Index event);
  /// Exits a state and its descendants without a transition, because an edit is about to remove it.
  void leave(Index state);
  /// After an edit, enters a child of each active state that lacks one: a state in `wished`, or else the
  /// initial one.
  void complete(std::span<const Index> wished);
  /// Resets the count of microsteps that detects endless loops. Call it when time has passed.
  void forget_count() { count_ = 0; }

 private:
  enum Mark : std::uint8_t { entering = 1, by_default = 2, history_unset = 4 };

  [[nodiscard]] bool is_active(Index state) const { return active_[state] == Status::running; }
  [[nodiscard]] bool matches(const TransitionDef& transition, Index event) const;
  [[nodiscard]] Index first_enabled(Index leaf, Index event) const;
  void add_unless_preempted(Index transition);
  /// The flag that says whether `history` recorded `state`. The flag for the history's parent says whether it
  /// has recorded anything.
  [[nodiscard]] std::byte& remembered(Index history, Index state) const;
  template <class Visit>
  void for_each_effective_target(const TransitionDef& transition, const Visit& visit) const;
  /// no_index for a transition without a target.
  [[nodiscard]] Index domain_of(const TransitionDef& transition) const;

  void exit_states();
  void exit(Index state);
  void record_history(Index history) const;
  void mark_with_descendants(Index state);
  void mark_ancestors(Index state, Index outer);
  void mark_missing_regions(Index parallel);
  void mark_targets(const TransitionDef& transition, Index outer);
  void enter_states();
  void enter(Index state);
  void announce_done(Index final_state);
  [[nodiscard]] bool is_in_final_state(Index state) const;
  void run(Index op, Index part) const;
  void run_transition(Index transition) const;

  const AgentContext& context_;
  const ChartDef& chart_;
  ChartMemory& memory_;
  Status* const active_;
  std::vector<Index>& enabled_;
  std::vector<std::uint8_t>& marks_;
  int count_ = 0;
};

}  // namespace skulk
