#pragma once

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/math.h"

namespace skulk {

/// A place on the navmesh that a wall shields from one side.
struct CoverPoint {
  Vec3 position{};
  float yaw = 0;             ///< Towards the wall.
  std::uint8_t is_high = 0;  ///< Low cover is fired over, and high cover round its sides.
  std::uint8_t peeks_left = 0;
  std::uint8_t peeks_right = 0;
  SKULK_FIELDS(position, yaw, is_high, peeks_left, peeks_right)
  bool operator==(const CoverPoint&) const = default;

  [[nodiscard]] Vec3 ahead() const { return direction_of(yaw); }
  [[nodiscard]] Vec3 left() const { return direction_of(yaw + 90); }
};

/// How far an agent steps aside to peek round high cover, in metres.
inline float peek_step(float agent_radius) {
  return 2 * agent_radius + 0.3F;
}

}  // namespace skulk
