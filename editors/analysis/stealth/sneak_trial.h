#pragma once

#include "editors/analysis/stealth/sneak.h"

namespace skulk {

/// How near counts as reaching the goal, in metres: x horizontally, y vertically.
inline constexpr Vec2 sneak_arrival{0.4F, 1.5F};

/// Inputs, played in the real runtime until the player arrives or is noticed.
struct SneakTrial {
  static SneakTrial of(const PlayableLevel& level, std::uint64_t seed, std::span<const WorldCommand> inputs,
                       Vec3 goal, Step deadline);

  /// The places where the player stood still for long enough to count as waiting.
  [[nodiscard]] std::vector<SneakWay::Wait> waits() const;

  bool has_arrived = false;
  std::optional<SneakResult::Guard> noticer;
  std::vector<Vec3> positions;  ///< The player's position at each step.
};

}  // namespace skulk
