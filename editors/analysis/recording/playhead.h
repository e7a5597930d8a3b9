#pragma once

#include "editors/analysis/recording/recording.h"

namespace skulk {

/// A world that stands at one moment of a recording, and follows it from there. It never changes the
/// recording, and runs on freely past its end.
class Playhead final : private TraceSink {
 public:
  /// At the start of a run on the first segment's level. Both must outlive it.
  Playhead(const Recording& recording, ParallelFor& threads);

  /// Goes to a step, with its commands and edits. Gives how many steps that took.
  Step seek(Step step);
  /// The same from a snapshot, since the recording has changed under it.
  Step reload(Step step);

  /// Takes a step, and leaves what was recorded after it to the next two.
  void step();
  /// Carries out the commands that are due. Gives the fault of the last, if it set a key in vain.
  Fault intervene();
  /// Whether it has yet to follow an edit that was made at this step, or to go to what another build had
  /// here.
  [[nodiscard]] bool must_catch_up() const { return has_drifted_ || is_at_edit(); }
  void catch_up();

  /// As World::act, and what happens is reported like a step.
  void act(Index agent, const std::function<void(const AgentContext&)>& action);

  [[nodiscard]] Step now() const { return world.state().step; }
  [[nodiscard]] std::size_t segment() const { return segment_; }
  [[nodiscard]] const PlayablePtr& level() const { return level_; }
  [[nodiscard]] Snapshot snapshot() const;

  /// The game's answers, if one played this segment.
  [[nodiscard]] std::optional<HostReplay> game() const;

  World world;
  std::optional<Referee> referee;
  DebugHistory debug_history;
  // Since the last step began, or their reader cleared them.
  std::vector<BrainReport> reports;
  std::vector<Event> events;
  std::optional<IndexMap> moved_rows;  ///< If that step freed rows: each agent's new one by its old.

 private:
  void load(std::size_t segment, const Snapshot& snapshot);
  [[nodiscard]] bool is_at_edit() const;
  Step run_to(Step step);
  void follow_game();
  /// Lets a stimulus from outside show, if one has joined these.
  void show_stimuli_from(std::size_t first);
  Fault carry_out(const WorldCommand& command);
  Fault set_typed_key(const WorldCommand& command);
  void on_step(const State& state, std::span<const BrainReport> told) override;

  const Recording& recording_;
  ParallelFor& threads_;
  PlayablePtr level_;
  std::size_t segment_ = 0;
  std::size_t next_command_ = 0;
  std::size_t next_call_ = 0;
  std::optional<HostReplay> game_;
  bool has_drifted_ = false;  ///< From the snapshot that another build stored at this step.
};

}  // namespace skulk
