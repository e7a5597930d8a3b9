#pragma once

#include "runtime/data/animation/animation_def.h"

// What a character on the move remembers of its feet. All is in the character's own space, as the body stood
// before its latest move, so that it holds on a moving platform and far from the origin.
namespace skulk {

struct FootLock {
  std::uint8_t is_planted = 0;
  Travel place;        ///< Where it stands, while it is planted.
  Travel gap;          ///< How far that is from where the clip has it, or was when it lifted.
  float progress = 1;  ///< How much of the gap has closed since it lifted, from 0 to 1.
  float hop = 0;       ///< The height of a step that the clip does not have. Zero in the clip's own swing.
  SKULK_FIELDS(is_planted, place, gap, progress, hop)

  [[nodiscard]] bool is_stepping() const { return hop > 0 && progress < 1; }
  /// What is left of the gap.
  [[nodiscard]] Travel offset() const {
    const float left = 1 - glm::smoothstep(0.0F, 1.0F, progress);
    return {gap.offset * left, gap.yaw * left};
  }
};

struct Stepping {
  std::array<FootLock, max_legs> feet{};
  std::uint8_t is_locking = 0;  ///< The feet follow ClipDef::feet, and may be planted.
  float speed = 0;              ///< Smoothed, in m/s.
  float turn_lag = 0;           ///< Degrees that the body has lately turned, dying away.
  Vec2 lean{};                  ///< Radians towards +X and +Z.
  SKULK_FIELDS(feet, is_locking, speed, turn_lag, lean)

  /// Whether it changes nothing in a pose, and so need not be kept.
  [[nodiscard]] bool is_at_rest() const {
    return is_locking == 0 && turn_lag == 0 && lean == Vec2(0) &&
           std::ranges::all_of(feet, [](const FootLock& foot) { return foot.progress == 1; });
  }
};

}  // namespace skulk
