#pragma once

#include "runtime/pack/pack.h"
#include "runtime/world/host_log.h"

namespace skulk {

/// A recorded run of a game, with everything needed to replay it.
struct GameRecording {
  struct Check {
    Step step = 0;
    std::uint64_t hash = 0;  ///< The state's hash after the game's calls at that step.
    SKULK_FIELDS(step, hash)
  };

  /// A snapshot, which can be shown exactly even by a build that simulates differently.
  struct Keyframe {
    Step step = 0;
    /// The compressed state before that step's calls. The last keyframe is the final state, after its calls.
    std::string state;
    SKULK_FIELDS(step, state)
  };

  PackedLevel level;
  std::uint64_t seed = 1;
  State start;
  HostLog log;
  std::vector<Check> checks;  ///< One for each second, and the last for the end.
  // Version 1 lacks these.
  std::string build;  ///< The build_id of the game's library.
  std::vector<Keyframe> keyframes;
  std::string state_schema;  ///< The schema of the keyframes' states.
  SKULK_FIELDS(level, seed, start, log, checks, build, keyframes, state_schema)
};

inline constexpr FileFormat game_recording_format{"SKULKREC", "recording", 2, "record it anew"};

}  // namespace skulk
