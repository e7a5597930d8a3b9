#pragma once

#include "runtime/host/host_log.h"
#include "runtime/pack/pack.h"

namespace skulk {

/// A run in a game, with all that it takes to repeat it.
struct GameRecording {
  struct Check {
    Step step = 0;
    std::uint64_t hash = 0;  ///< After that step's calls.
    SKULK_FIELDS(step, hash)
  };

  PackedLevel level;
  std::uint64_t seed = 1;
  State start;
  HostLog log;
  std::vector<Check> checks;  ///< One for each second, and the last for the end.
  std::string build;          ///< The build_id of the game's library. Version 1 has none.
  SKULK_FIELDS(level, seed, start, log, checks, build)
};

inline constexpr FileFormat game_recording_format{"SKULKREC", "recording", 2, "record it anew"};

}  // namespace skulk
