#pragma once

#include "core/base/signal.h"
#include "core/threads/thread_pool.h"
#include "editors/workbench/compile/level_compiler.h"
#include "editors/workbench/playtest/referee.h"
#include "runtime/world/world.h"

namespace skulk {

/// A world that runs in the editor, and what the panels show of it. It never touches the documents.
class PlaySession final : private TraceSink {
 public:
  /// Of a node, a state or a transition.
  struct Activity {
    Handle element = Handle::none;
    Status status = Status::idle;  ///< Running, or else its last result.
    double age = 0;                ///< Seconds since that result.
  };
  struct LoggedEvent {
    Step step = 0;
    Event event;
  };

  struct TimedInput {
    Step step = 0;
    Input input;
  };

  struct RecentStimulus {
    Step step = 0;
    Stimulus stimulus;
  };

  PlaySession(std::shared_ptr<const Stage> stage, SourceMap sources, std::uint64_t seed);

  /// The same run, from its start.
  [[nodiscard]] std::unique_ptr<PlaySession> afresh() const {
    return std::make_unique<PlaySession>(stage_, sources_, seed_);
  }

  /// Gives the world an input before its next step, and keeps it for a recording.
  void apply(const Input& input);
  [[nodiscard]] std::span<const TimedInput> inputs() const { return inputs_; }

  /// Those of the last second.
  [[nodiscard]] std::span<const RecentStimulus> recent_stimuli() const { return stimuli_; }

  /// If set, it gives the inputs and checks the steps. Its first failure and its end each interrupt the run.
  std::optional<Referee> referee;

  /// Takes the steps that fit in this much time, and carries the rest over. The steps are the same at any
  /// frame rate.
  void advance(double seconds);
  void step();
  /// Takes this many steps, unless it is interrupted.
  void take_steps(Step steps);
  /// Ends the call that is taking steps, after this one.
  void interrupt() { interrupted_ = true; }
  /// As World::act, and what happens is shown like a step.
  void act(Index agent, const std::function<void(const Turn&)>& action);
  void release_wave(Handle spawner);
  /// Takes an actor out, or all the living agents that a spawner has made.
  void remove_agents_of(Handle source);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const BrainSources& brain_sources(Index agent) const {
    return sources_.brain_of(world_.definitions(), world_.state().identities[agent].archetype);
  }
  [[nodiscard]] const SourceMap& sources() const { return sources_; }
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

  /// After each step or act. A listener may use World::act without a sink.
  Signal<std::span<const BrainReport>> reported;

 private:
  struct LastResult {
    Status status = Status::idle;
    Step step = 0;
  };

  [[nodiscard]] Index spawner_index(Handle spawner) const;
  void on_step(const State& state, std::span<const BrainReport> reports) override;

  std::shared_ptr<const Stage> stage_;
  std::uint64_t seed_;
  World world_;
  SourceMap sources_;
  std::unordered_map<Handle, Index> agents_;
  ThreadPool threads_;
  double owed_seconds_ = 0;
  std::vector<LastResult> results_;  ///< Laid out like State::statuses.
  std::vector<LoggedEvent> events_;
  std::unordered_map<Index, LoggedEvent> notifies_;  ///< The last of each agent.
  std::vector<BrainReport> reports_;
  std::vector<TimedInput> inputs_;
  std::vector<RecentStimulus> stimuli_;
  bool interrupted_ = false;
};

}  // namespace skulk
