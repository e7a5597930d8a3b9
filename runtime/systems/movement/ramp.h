#pragma once

#include <algorithm>

#include "runtime/data/definitions/movement_def.h"

namespace skulk {

/// An acceleration curve: the fraction of top speed against the seconds since the input changed.
struct SpeedRamp {
  float seconds = 0;
  float knee = 0;  ///< The smaller, the more of the change comes at once.
  bool rises = false;

  /// `pace` is 1 for a walk.
  static SpeedRamp speeding_up(const MovementDef& def, float pace) {
    return {pace < 1 ? def.sneak_speed_up : pace > 1 ? def.sprint_speed_up : def.speed_up, 0.1F, true};
  }
  static SpeedRamp slowing_down(const MovementDef& def, bool on_ground) {
    return on_ground ? SpeedRamp{def.slow_down, 0.02F} : SpeedRamp{def.air_slow_down, 1};
  }

  [[nodiscard]] float at(float time) const {
    const float left = std::max(0.0F, knee / (time + knee) - knee / (seconds + knee));
    return rises ? 1 - left : left;
  }
  /// The fraction of top speed `time` seconds after the point where the curve equals `share`.
  [[nodiscard]] float after(float share, float time) const {
    const float left = std::max(0.0F, rises ? 1 - share : share);
    return at(std::max(0.0F, knee / (left + knee / (seconds + knee)) - knee) + time);
  }
};

}  // namespace skulk
