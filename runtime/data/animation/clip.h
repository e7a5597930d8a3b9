#pragma once

#include "core/base/skeleton.h"
#include "runtime/data/base/units.h"

namespace skulk {

/// Root motion: a movement over the ground, relative to its starting position and yaw.
struct Travel {
  Vec2 offset{};  ///< Metres along X and Z.
  float yaw = 0;
  SKULK_FIELDS(offset, yaw)

  [[nodiscard]] Travel then(const Travel& next) const;
  /// The remaining movement, such that `then(up_to(later))` equals `later`.
  [[nodiscard]] Travel up_to(const Travel& later) const;
  [[nodiscard]] Mat4 matrix() const { return compose({offset.x, 0, offset.y}, {0, yaw, 0}, Vec3(1)); }
};

/// Where a clip has a foot at one moment, in the character's space.
struct FootKey {
  Vec3 position{};
  float lift = 0;  ///< Metres above where it is when it bears weight.
  SKULK_FIELDS(position, lift)
};

/// A clip as full poses, sampled densely enough for linear interpolation. Two poses with the same time make
/// an instant change.
struct ClipDef {
  std::vector<float> times;       ///< Seconds, from zero to its end.
  std::vector<Transform> frames;  ///< A pose for each time. No rotation changes sign from one to the next.
  std::vector<Travel> travel;     ///< Root motion up to each time, taken out of `frames`. May be empty.
  /// A key for each locked leg, at evenly spaced moments from its start to its end. They let a step follow
  /// the feet without posing the skeleton. Empty unless a motion that locks feet plays it.
  std::vector<FootKey> feet;
  float hip_height = 0;  ///< The mean of the legs' tops over the clip, if it has `feet`.
  SKULK_FIELDS(times, frames, travel, feet, hip_height)

  [[nodiscard]] float duration() const { return times.back(); }
  /// The root motion between two fractions of the clip. Values above 1 continue into later loops.
  [[nodiscard]] Travel travel_between(float from, float to) const;
};

/// A clip, a time in it, and its blend weight.
struct ClipSample {
  const ClipDef* clip = nullptr;
  float time = 0;
  float weight = 1;
};

/// Blends the samples into `pose`. Their weights must add up to one, and their order makes no difference.
void sample_clips(std::span<const ClipSample> samples, std::span<Transform> pose);

}  // namespace skulk
