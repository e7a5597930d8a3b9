#pragma once

#include "runtime/data/state/locomotion.h"

namespace skulk {

/// A look to one side, to the other, and ahead again. Plain data, for a node's memory.
struct Glance {
  Step began;
  Step duration;
  float ahead;
  float first_side;  ///< The first turn, in degrees from the yaw `ahead`.
  SKULK_FIELDS(began, duration, ahead, first_side)

  [[nodiscard]] bool is_over(Step now) const { return now - began >= duration; }

  /// The facing order for this step. The glance must not be over.
  [[nodiscard]] Order order(Step now) const {
    const float share = static_cast<float>(now - began) / static_cast<float>(duration);
    float offset = 0;
    if (share < 0.75F) offset = share < 0.3F ? first_side : -first_side;
    // It sweeps four times the angle in all, and spends half of its time turning.
    return {.kind = OrderKind::face,
            .yaw = ahead + offset,
            .rate = 8 * std::abs(first_side) / (static_cast<float>(duration) * step_seconds)};
  }
};

}  // namespace skulk
