#pragma once

#include "editors/workbench/compile/level_compiler.h"
#include "runtime/world/world.h"

namespace skulk {

struct PlaytestFailure {
  Handle element = Handle::none;
  Step step = 0;
  std::string what;  ///< With the values in the assertion.
};

/// Gives a world a playtest's inputs, and checks its assertions. It touches no document, so any thread can
/// run it.
class Referee {
 public:
  explicit Referee(CompiledPlaytest playtest);

  void before_step(World& world);
  void after_step(World& world);

  [[nodiscard]] bool is_over(const World& world) const { return world.state().step >= playtest.steps; }
  /// At most one for each element, in the order of their times.
  [[nodiscard]] const std::vector<PlaytestFailure>& failures() const { return failures_; }
  /// When an eventually came true. `never` if it has not, or is none.
  [[nodiscard]] Step met_at(std::size_t assertion) const {
    return verdicts_[assertion].is_met ? verdicts_[assertion].true_since : never;
  }

  const CompiledPlaytest playtest;

 private:
  struct Verdict {
    Step true_since = never;
    bool is_met = false;
  };

  /// Nothing, and a failure, if the script has a fault.
  template <class Read>
  auto read(World& world, Handle element, const Read& how)
      -> std::optional<decltype(how(std::declval<const Turn&>()))>;
  void run_scripts(World& world, std::span<const CompiledPlaytest::Script> scripts);
  void check(World& world, const CompiledPlaytest::Assertion& assertion, Verdict& verdict);
  void give(World& world, const CompiledPlaytest::Cue& cue);
  [[nodiscard]] bool has_failed(Handle element) const;

  std::vector<Verdict> verdicts_;
  std::vector<Step> given_;  ///< For each cue, when it was.
  std::vector<std::pair<Step, std::string>> releases_;
  std::vector<PlaytestFailure> failures_;
};

/// With the time, the assertion as it is written and its values.
Diagnostic diagnose_failure(const Project& project, const PlaytestFailure& failure, std::uint64_t seed);

}  // namespace skulk
