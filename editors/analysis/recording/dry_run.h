#pragma once

#include "editors/analysis/recording/play_session.h"

namespace skulk {

/// Parses a stub's results, one letter each: S (success), F (failure), R (running) or K (skipped).
Result<std::vector<Status>> parse_stub(std::string_view letters);
char letter_of(Status status);

/// One tree or chart, stepped by hand with stubs and no level. Its agent is the session's first.
class DryRun {
 public:
  static constexpr std::uint64_t tick_milliseconds = 1000 * think_interval / steps_per_second;

  /// Where any object that a script names stands. The agent is at the origin.
  static constexpr Vec3 place_of_everything{100, 0, 0};

  /// Returns null and reports why if the brain cannot run. `library` must outlive the dry run.
  static std::unique_ptr<DryRun> create(Report& report, const BrainRecipe& recipe, const Stubs& stubs,
                                        const NodeLibrary& library);
  explicit DryRun(PlayablePtr level) : session(std::move(level), 1) {}

  /// Enters a chart's first states.
  void start() { react_at(clock_); }
  /// Advances to the next think and runs it. The first think takes no time.
  void tick();
  /// Advances time, and thinks every 100 ms. It ends early if `stop` returns true after a think.
  void pass(std::uint64_t milliseconds, const std::function<bool()>& stop = {});
  void send(std::string_view event);

  [[nodiscard]] bool faulted() const { return session.world().state().minds[0].fault != Fault::none; }
  [[nodiscard]] double seconds() const { return static_cast<double>(clock_) / 1000; }
  /// The active states that have no children, sorted.
  [[nodiscard]] std::vector<std::string_view> states() const;

  PlaySession session;

 private:
  void move_clock(std::uint64_t milliseconds);
  void react_at(std::uint64_t milliseconds);

  std::uint64_t clock_ = 0;
  std::uint64_t next_tick_ = 0;
};

}  // namespace skulk
