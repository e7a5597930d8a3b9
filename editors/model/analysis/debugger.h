#pragma once

#include <deque>

#include "editors/analysis/recording/dry_run.h"
#include "editors/model/analysis/breakpoints.h"
#include "editors/model/play/play_control.h"

namespace skulk {

/// Inspects and steers one brain: the dry run's if there is one, or else the watched agent's.
class Debugger {
 public:
  struct LogLine {
    double seconds = 0;
    Handle element = Handle::none;
    Status status = Status::idle;
    std::string text;
  };

  Debugger(const Project& project, const History& history, const NodeLibrary& library);

  /// `play` belongs to the open level, or is null.
  void attach(PlayControl* play);

  /// Stubs the nodes that need a level or are unknown. An edit to any file restarts the dry run.
  Result<> start_dry_run(const BrainRecipe& recipe);
  Result<> restart_dry_run() { return start_dry_run(BrainRecipe(dry_recipe_)); }
  void stop_dry_run();
  [[nodiscard]] DryRun* dry_run() const { return dry_run_.get(); }
  /// The stubbed results, as letters for parse_stub, by node ID.
  [[nodiscard]] const std::map<std::string, std::string>& stubs() const { return stubs_; }
  Result<> set_stub(const std::string& id, std::string_view letters);

  /// In Play, switches to an agent that runs this tree or chart, unless the watched agent already does.
  void watch_one_that_runs(Handle graph);

  /// Null unless there is an agent to inspect. The functions below need a session.
  [[nodiscard]] PlaySession* session() const;
  [[nodiscard]] Index agent() const { return dry_run_ ? 0 : play_ != nullptr ? play_->watched() : no_index; }
  [[nodiscard]] const BrainSources& brain() const { return session()->brain_sources(agent()); }
  [[nodiscard]] std::string agent_name() const;
  [[nodiscard]] double seconds() const;

  /// Runs until the agent has thought once, and stays paused.
  void think_once();
  /// Advances a dry run by this long, or until a breakpoint.
  void pass(std::uint64_t milliseconds);
  Result<> send_event(std::string_view name);
  /// None if the key has no value.
  [[nodiscard]] std::optional<std::string> key_text(Index slot) const;
  Result<> set_key(Index slot, std::string_view text);
  void force(Handle node, std::optional<Status> result);
  [[nodiscard]] std::map<Handle, Status> forced() const;

  /// The breakpoint at which the run now stands, if any.
  [[nodiscard]] Handle hit() const { return hit_; }

  /// The innermost running node, or else the first active leaf state, that belongs to this graph.
  [[nodiscard]] Handle running_part_of(Handle graph) const;

  bool follows_running = false;  ///< Graphs scroll to keep that in view.
  Breakpoints breakpoints;
  Signal<> changed;
  Signal<Handle> stopped_at;
  Signal<> log_cleared;
  Signal<const LogLine&> logged;

 private:
  void follow(PlaySession* session);
  void forget_run();
  void on_reports(std::span<const BrainReport> reports);
  void write_log(std::span<const BrainReport> reports);
  [[nodiscard]] std::string log_text(const BrainReport& report, Handle element) const;
  /// Tells the panels, after something was done to the run.
  void announce();

  const Project& project_;
  const NodeLibrary& library_;
  PlayControl* play_ = nullptr;
  std::unique_ptr<DryRun> dry_run_;
  BrainRecipe dry_recipe_;
  std::map<std::string, std::string> stubs_;
  std::map<std::string, std::string> chosen_stubs_;
  const PlaySession* followed_ = nullptr;
  Index logged_serial_ = no_index;
  std::map<Index, Status> last_logged_;  ///< By node.
  Handle hit_ = Handle::none;
  bool has_thought_ = false;
  Subscription history_subscription_;
  Subscription report_subscription_;
  Subscription jump_subscription_;
  std::vector<Subscription> play_subscriptions_;
};

}  // namespace skulk
