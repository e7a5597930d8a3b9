#pragma once

#include "editors/analysis/playtest/bot.h"
#include "editors/compiler/level/level_compiler.h"
#include "runtime/world/world.h"

namespace skulk {

struct PlaytestFailure {
  Handle element = Handle::none;
  Step step = 0;
  std::string what;  ///< What went wrong, with the values of the assertion's terms.
  SKULK_FIELDS(element, step, what)
};

/// A referee's progress through its playtest. Snapshots store it.
struct RefereeState {
  struct Verdict {
    Step true_since = never;
    std::uint8_t is_met = 0;
    SKULK_FIELDS(true_since, is_met)
  };
  struct Release {
    Step due = 0;
    std::string input;
    SKULK_FIELDS(due, input)
  };

  std::vector<Verdict> verdicts;  ///< For each assertion.
  std::vector<Step> given;        ///< For each cue, the step at which its input was given, or `never`.
  std::vector<Release> releases;
  std::vector<PlaytestFailure> failures;
  BotState bot;
  SKULK_FIELDS(verdicts, given, releases, failures, bot)
};

/// Gives a world a playtest's inputs, and checks its assertions. It touches no document, so any thread can
/// run it.
class Referee {
 public:
  /// The playtest must outlive the referee.
  explicit Referee(const CompiledPlaytest& playtest);
  Referee(const CompiledPlaytest& playtest, RefereeState state)
      : playtest(playtest), state_(std::move(state)) {}

  [[nodiscard]] const RefereeState& state() const { return state_; }
  /// This referee's state, carried over to an edited playtest. A new cue whose time has passed counts as
  /// given.
  [[nodiscard]] RefereeState state_for(const CompiledPlaytest& edited, Step now) const;

  void before_step(World& world);
  void after_step(World& world);

  [[nodiscard]] bool is_over(const World& world) const { return world.state().step >= playtest.steps; }
  /// At most one failure for each element, in time order.
  [[nodiscard]] const std::vector<PlaytestFailure>& failures() const { return state_.failures; }
  /// The step at which an `eventually` assertion was met. `never` if it is unmet or of another kind.
  [[nodiscard]] Step met_at(std::size_t assertion) const {
    return state_.verdicts[assertion].is_met != 0 ? state_.verdicts[assertion].true_since : never;
  }

  const CompiledPlaytest& playtest;

 private:
  using Verdict = RefereeState::Verdict;

  /// Evaluates a script through `how`. If the script faults, records a failure and returns nothing.
  template <class Read>
  auto read(World& world, Handle element, const Read& how)
      -> std::optional<decltype(how(std::declval<const AgentContext&>()))>;
  void run_scripts(World& world, std::span<const CompiledPlaytest::Script> scripts);
  void check(World& world, const CompiledPlaytest::Assertion& assertion, Verdict& verdict);
  void give(World& world, const CompiledPlaytest::Cue& cue);
  [[nodiscard]] bool has_failed(Handle element) const;

  RefereeState state_;
};

/// Describes a failure with its time, the assertion's text and its values.
Diagnostic diagnose_failure(const Project& project, const PlaytestFailure& failure, std::uint64_t seed);

}  // namespace skulk
