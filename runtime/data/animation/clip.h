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

/// A clip as full poses, sampled densely enough for linear interpolation. Two poses with the same time make
/// an instant change.
struct ClipDef {
  std::vector<float> times;       ///< Seconds, from zero to its end.
  std::vector<Transform> frames;  ///< A pose for each time. No rotation changes sign from one to the next.
  std::vector<Travel> travel;     ///< Root motion up to each time, taken out of `frames`. May be empty.
  SKULK_FIELDS(times, frames, travel)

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
