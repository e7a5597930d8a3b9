#pragma once

#include "editors/analysis/playtest/playtest_run.h"

namespace skulk {

/// How two versions of a level played on one seed. Only what a player could observe is compared, and by name,
/// so a change that merely renumbers things is no difference.
struct Comparison {
  std::uint64_t seed = 0;
  Step diverged = never;
  std::string difference;  ///< Describes the first difference.
  std::string outcome_before;
  std::string outcome_after;

  /// Each version plays for as long as its playtest, or for `steps` if it has none.
  static Comparison of(const PlayableLevel& before, const PlayableLevel& after, std::uint64_t seed,
                       Step steps);
};

}  // namespace skulk
