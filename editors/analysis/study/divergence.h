#pragma once

#include "editors/analysis/playtest/playtest_run.h"

namespace skulk {

/// How two versions of a level played on one seed. They are compared by what a player could tell, and by
/// names, so a change that only renumbers things makes no difference.
struct Comparison {
  std::uint64_t seed = 0;
  Step diverged = never;
  std::string difference;  ///< The first.
  std::string outcome_before;
  std::string outcome_after;

  /// Each plays for as long as its playtest, or without one for `steps`.
  static Comparison of(const PlayableLevel& before, const PlayableLevel& after, std::uint64_t seed,
                       Step steps);
};

}  // namespace skulk
