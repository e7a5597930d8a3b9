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
  /// An input that is held all the way, or "none". If empty, each that changes the player's gait is tried.
  std::string hold;
  std::uint64_t seed = 1;
};

/// A way that was played in the runtime, and that nobody noticed.
struct SneakWay {
  struct Wait {
    Vec3 position{};
    Step from = 0;
    Step until = 0;
  };

  std::string held;  ///< The input, if any.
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

  /// A few sentences.
  [[nodiscard]] std::string summary() const;
  /// Makes an empty playtest play the way, and check that nobody notices.
  void write_playtest(Transaction& edit, Handle playtest, const std::string& level) const;

  Vec3 from{};
  Vec3 to{};
  SneakLimits limits;               ///< With the cell that was really used.
  std::vector<std::string> guards;  ///< Those that are there from the start.
  std::optional<SneakWay> way;

  // Without a way.
  std::vector<std::string> gaits;  ///< That were tried.
  Step tick = 0;                   ///< The longest of theirs.
  bool is_exhausted = true;        ///< Otherwise plans were found, but none held in the runtime.
  std::vector<Guard> closers;      ///< Empty if the goal cannot be walked to in time at all.
  std::vector<Vec3> least_noticed;
};

/// Searches space and time for a way that no guard sees, feels or hears. Without `from`, it starts where the
/// player does. Fails if the level has no player, or no ground leads there.
Result<SneakResult> find_sneak(const PlayableLevel& level, std::optional<Vec3> from, Vec3 to,
                               const SneakLimits& limits, Progress& progress);

}  // namespace skulk
