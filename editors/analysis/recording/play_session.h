#pragma once

#include "core/base/signal.h"
#include "core/threads/job.h"
#include "core/threads/thread_pool.h"
#include "editors/analysis/playtest/cue_writer.h"
#include "editors/analysis/recording/playhead.h"

namespace skulk {

/// A world that runs in the editor, its recording, and what the panels show of it. It never touches the
/// documents.
class PlaySession {
 public:
  /// Of a node, a state or a transition.
  struct Activity {
    Handle element = Handle::none;
    Status status = Status::idle;  ///< Running, or else its last result.
    double age = 0;                ///< Seconds since that result.
  };

  PlaySession(PlayablePtr level, std::uint64_t seed, int threads = 0);
  /// At the start of a run that was saved.
  explicit PlaySession(Recording recording);

  /// Takes the steps that fit in this much time, and carries the rest over. The steps are the same at any
  /// frame rate.
  void advance(double seconds);
  /// Follows the recording, and at its end adds to it. A playtest's failure and its end each interrupt the
  /// run.
  void step();
  /// At the end of the recording: takes a step, and goes on from the state that another build had there.
  void step_onto(const State& stored);
  /// Takes this many steps, unless it is interrupted.
  void take_steps(Step steps);
  /// Ends the call that is taking steps, after this one.
  void interrupt() { interrupted_ = true; }
  /// Goes to the nearest step that is recorded. Gives how many steps that took.
  Step seek(Step step);

  // Each of these makes a new future, in place of any that was recorded. The inputs of that are still given,
  // unless somebody takes the controls.

  /// Carries on in the level as it has been edited.
  void change_level(const PlayablePtr& edited);
  /// Gives the fault of a key that was set in vain.
  Fault intervene(const WorldCommand& command);
  /// The same, with its numbers rounded as a playtest would store them.
  void apply(const WorldCommand& input) { intervene(as_written(input)); }
  /// Inputs for their own steps. The run must be at its start, and have had none.
  void plan(std::span<const WorldCommand> inputs);
  void release_wave(Handle spawner);
  /// Takes an actor out, or all the living agents that a spawner has made.
  void remove_agents_of(Handle source);

  /// For a dry run: as World::act, and what happens is shown like a step. It is not recorded.
  void act(Index agent, const std::function<void(const AgentContext&)>& action);

  [[nodiscard]] Step now() const { return playhead_.now(); }
  [[nodiscard]] const Recording& recording() const { return recording_; }
  /// With the latest snapshot too, which may have to be waited for.
  const Recording& whole_recording();
  /// The trails of the future that was last replaced.
  [[nodiscard]] std::span<const Lane> ghosts() const { return ghosts_; }
  void forget_ghosts() { ghosts_.clear(); }
  /// Those so far that a playtest can give.
  [[nodiscard]] std::vector<WorldCommand> inputs() const;
  [[nodiscard]] std::span<const DebugHistory::RecentStimulus> recent_stimuli() const {
    return playhead_.debug_history.stimuli;
  }
  /// Null unless it plays a playtest.
  [[nodiscard]] const Referee* referee() const { return playhead_.referee ? &*playhead_.referee : nullptr; }

  [[nodiscard]] const World& world() const { return playhead_.world; }
  /// For looking. What is changed through it is not recorded.
  [[nodiscard]] World& world() { return playhead_.world; }
  [[nodiscard]] const PlayablePtr& level() const { return playhead_.level(); }
  [[nodiscard]] const SourceMap& sources() const { return level()->sources; }
  [[nodiscard]] const BrainSources& brain_sources(Index agent) const {
    return sources().brain_of(world().definitions(), world().state().identities[agent].archetype);
  }
  /// The agent that a level's object became, or no_index.
  [[nodiscard]] Index agent_of(Handle object) const;
  /// The actor that an agent was, or the spawner that made it. Handle::none if there is neither.
  [[nodiscard]] Handle source_of(Index agent) const;
  /// Null if that is no spawner of this run.
  [[nodiscard]] const SpawnerState* state_of_spawner(Handle spawner) const;
  [[nodiscard]] std::vector<Activity> activity_of(Index agent) const;
  /// The deepest running node, if any.
  [[nodiscard]] Handle running_leaf(Index agent) const;
  /// The notify that an agent's animation gave last, if that was within a second.
  [[nodiscard]] std::string_view recent_notify(Index agent) const;

  /// The events since the last call.
  std::vector<LoggedEvent> take_events() { return std::exchange(events_, {}); }

  /// Sent after each step, and each command from outside. A listener may call World::act without a sink.
  Signal<std::span<const BrainReport>> reported;
  /// Before and after a seek or an edit. No index of an agent, a part or an event lasts across the two.
  Signal<> leaving;
  Signal<> arrived;
  /// Before a step that may free the rows of agents. Events that have not been taken by then are dropped, if
  /// it does.
  Signal<> events_expiring;
  /// After a step that has, with each agent's new row by its old.
  Signal<const IndexMap&> rows_moved;

 private:
  [[nodiscard]] Index spawner_index(Handle spawner) const;
  void record();
  void keep(Snapshot snapshot);
  /// Waits for the one that is being packed, if any.
  void collect_snapshot();
  void write_timeline();
  void tell();
  /// Gives the commands that were still to come.
  std::vector<WorldCommand> cut_future();
  void jump(const std::function<void()>& move);

  ThreadPool threads_;
  Recording recording_;
  Playhead playhead_;
  std::optional<TimelineWriter> timeline_writer_;
  std::size_t snapshot_bytes_ = 0;
  Job<Snapshot> packing_;
  std::vector<Lane> ghosts_;
  std::unordered_map<Handle, Index> agents_;
  double owed_seconds_ = 0;
  std::vector<LoggedEvent> events_;
  bool interrupted_ = false;
};

}  // namespace skulk
