#pragma once

#include "editors/analysis/playtest/referee.h"
#include "editors/compiler/level/playable_level.h"

namespace skulk {

struct PlaytestResult {
  std::uint64_t seed = 1;
  std::vector<PlaytestFailure> failures;
  std::map<Handle, Step> met;  ///< The step at which each `eventually` assertion came true.
};

/// One unrecorded run of a level, with its playtest's inputs if it has a playtest.
class PlaytestRun {
 public:
  /// The level must outlive the run.
  PlaytestRun(const PlayableLevel& level, std::uint64_t seed);

  void step(TraceSink* sink = nullptr);
  void step(ParallelFor& threads, TraceSink* sink);
  /// Always false if the level has no playtest.
  [[nodiscard]] bool is_over() const { return referee_ && referee_->is_over(world); }
  [[nodiscard]] PlaytestResult result() const;

  World world;

 private:
  std::uint64_t seed_;
  std::optional<Referee> referee_;
};

}  // namespace skulk
