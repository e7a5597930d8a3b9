#pragma once

#include "core/base/curve.h"
#include "runtime/data/base/ref.h"
#include "runtime/data/base/tags.h"

namespace skulk {

enum class Alertness : std::uint8_t { calm, suspicious, alert };

/// A level of awareness is entered at one value, and left at a lower one.
struct Threshold {
  float enter = 0;
  float leave = 0;
  SKULK_FIELDS(enter, leave)
};

struct SenseDef {
  Tags notices = 0;
  float range = 0;
  float focus = 0;      ///< Half-angle of the central vision cone, in degrees.
  float periphery = 0;  ///< Half-angle of peripheral vision, in degrees.
  float periphery_gain = 0;
  float dark_range = 0;  ///< The fraction of `range` that is left in the dark.
  float close = 0;       ///< Metres within which hidden agents are seen.
  float hearing = 0;
  float wall_muffling = 0;  ///< Metres of range that a sound loses for each wall.
  float presence = 0;
  Curve rise;   ///< Awareness gained per second, by distance as a fraction of the range.
  Curve decay;  ///< Awareness lost per second, by the seconds since the target was last sensed.
  Threshold suspicious;
  Threshold alert;
  Step memory = 0;
  float nearness = 0;
  float loyalty = 0;
  std::uint8_t spots_amiss = 0;
  float shares = 0;  ///< Metres within which it tells its squad of its target.
  SKULK_FIELDS(notices, range, focus, periphery, periphery_gain, dark_range, close, hearing, wall_muffling,
               presence, rise, decay, suspicious, alert, memory, nearness, loyalty, spots_amiss, shares)

  [[nodiscard]] float range_in(float light) const { return range * glm::mix(dark_range, 1.0F, light); }
};

struct LampDef {
  Ref<PropDef> prop;
  float radius = 0;
  float brightness = 0;
  SKULK_FIELDS(prop, radius, brightness)
};

}  // namespace skulk
