#pragma once

#include "core/base/text.h"
#include "core/threads/job.h"
#include "editors/analysis/playtest/cue_writer.h"
#include "editors/compiler/level/playable_level.h"

namespace skulk {

struct SneakLimits {
  static constexpr double longest_horizon = 600;

  double horizon = 120;  ///< Seconds.
  float cell = 0.5F;     ///< Metres.
  /// The input to hold throughout, or "none". If empty, every input that changes the player's gait is tried.
  std::string hold;
  std::uint64_t seed = 1;
};

/// A route that was played in the runtime without any guard noticing the player.
struct SneakWay {
  struct Wait {
    Vec3 position{};
    Step from = 0;
    Step until = 0;
  };

  std::string held;  ///< The input that is held throughout, if any.
  std::vector<WorldCommand> inputs;
  Step steps = 0;
  std::vector<Vec3> trail;
  std::vector<Wait> waits;
};

struct SneakResult {
  struct Guard {
    std::string name;
    Handle source = Handle::none;
    Vec3 place{};  ///< Where it would notice the player.
  };

  /// The result in a few sentences.
  [[nodiscard]] std::string summary() const;
  /// Fills an empty playtest with the route's inputs and a check that nobody notices the player.
  void write_playtest(Transaction& edit, Handle playtest, const std::string& level) const;

  Vec3 from{};
  Vec3 to{};
  SneakLimits limits;               ///< `cell` is the size that was actually used.
  std::vector<std::string> guards;  ///< The names of the guards present at the start.
  std::optional<SneakWay> way;

  // The rest explains the failure when `way` is empty.
  std::vector<std::string> gaits;  ///< The gaits that were tried.
  Step tick = 0;                   ///< The longest search tick among those gaits, in steps.
  bool is_exhausted = true;        ///< False if plans were found, but all failed in the runtime.
  /// The guards that block the route. Empty if the goal is out of reach in time even without guards.
  std::vector<Guard> closers;
  std::vector<Vec3> least_noticed;
};

/// Searches space and time for a way that no guard sees, feels or hears. Without `from`, it starts where the
/// player does. Fails if the level has no player, or no ground leads there.
Result<SneakResult> find_sneak(const PlayableLevel& level, std::optional<Vec3> from, Vec3 to,
                               const SneakLimits& limits, Progress& progress);

}  // namespace skulk
