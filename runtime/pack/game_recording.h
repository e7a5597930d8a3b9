#pragma once

#include "runtime/pack/pack.h"
#include "runtime/world/host_log.h"

namespace skulk {

/// A run in a game, with all that it takes to repeat it.
struct GameRecording {
  struct Check {
    Step step = 0;
    std::uint64_t hash = 0;  ///< After that step's calls.
    SKULK_FIELDS(step, hash)
  };

  /// What a build whose steps differ can still show exactly.
  struct Keyframe {
    Step step = 0;
    std::string state;  ///< Compressed, as it was before that step's calls. The last is the end, after them.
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
  std::string state_schema;  ///< Of the keyframes.
  SKULK_FIELDS(level, seed, start, log, checks, build, keyframes, state_schema)
};

inline constexpr FileFormat game_recording_format{"SKULKREC", "recording", 2, "record it anew"};

}  // namespace skulk
