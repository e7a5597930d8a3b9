#pragma once

#include "editors/analysis/recording/play_session.h"
#include "editors/model/level/level_session.h"

namespace skulk {

struct LogEntry {
  Step step = 0;
  Handle source = Handle::none;  ///< The actor, or the agent's spawner.
  std::string agent;
  std::string what;
};

/// Tells the window what has happened in a run: events, sounds, faults and a playtest's verdicts.
class PlayReporter {
 public:
  explicit PlayReporter(const LevelSession& level) : level_(level) {}

  /// Takes the session's events. Gives true if it has added any fault to `problems`.
  bool tell_events(PlaySession& session, bool plays_sounds, Diagnostics& problems);
  /// Logs the playtest's new verdicts. True if there were any.
  bool tell_verdicts(const PlaySession& session);
  /// Marks the verdicts so far as already logged. Call it at the start of a run and after a seek.
  void skip_verdicts(const PlaySession& session);

  Signal<const LogEntry&> logged;
  /// A sound to play: its file in the project, and its loudness from 0 to 1.
  Signal<const std::string&, float> sounded;

 private:
  void sound(const World& world, const Event& cue);

  const LevelSession& level_;
  std::size_t verdicts_told_ = 0;
};

}  // namespace skulk
