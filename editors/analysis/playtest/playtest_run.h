#pragma once

#include "editors/analysis/playtest/referee.h"
#include "editors/compiler/level/playable_level.h"

namespace skulk {

struct PlaytestResult {
  std::uint64_t seed = 1;
  std::vector<PlaytestFailure> failures;
  std::map<Handle, Step> met;  ///< When each eventually came true.
};

/// One run on one thread, with its playtest's inputs if the level has one. Nothing is recorded.
class PlaytestRun {
 public:
  /// The level must outlive it.
  PlaytestRun(const PlayableLevel& level, std::uint64_t seed);

  void step(TraceSink* sink = nullptr);
  /// Never, without a playtest.
  [[nodiscard]] bool is_over() const { return referee_ && referee_->is_over(world); }
  [[nodiscard]] PlaytestResult result() const;

  World world;

 private:
  std::uint64_t seed_;
  std::optional<Referee> referee_;
};

}  // namespace skulk
