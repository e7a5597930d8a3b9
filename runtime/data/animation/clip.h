#pragma once

#include "core/base/skeleton.h"
#include "runtime/data/base/units.h"

namespace skulk {

/// A movement over the ground, seen from where it began.
struct Travel {
  Vec2 offset{};  ///< Metres along X and Z.
  float yaw = 0;
  SKULK_FIELDS(offset, yaw)

  [[nodiscard]] Travel then(const Travel& next) const;
  /// What must follow this to give `later`.
  [[nodiscard]] Travel up_to(const Travel& later) const;
  [[nodiscard]] Mat4 matrix() const { return compose({offset.x, 0, offset.y}, {0, yaw, 0}, Vec3(1)); }
};

/// A clip as full poses, sampled densely enough for linear interpolation. Two poses with the same time make
/// an instant change.
struct ClipDef {
  std::vector<float> times;       ///< Seconds, from zero to its end.
  std::vector<Transform> frames;  ///< A pose for each time. No rotation changes sign from one to the next.
  std::vector<Travel> travel;     ///< Its root motion up to each time, which the frames lack. May be empty.
  SKULK_FIELDS(times, frames, travel)

  [[nodiscard]] float duration() const { return times.back(); }
  /// `from` and `to` are shares of the clip, and count on through its loops.
  [[nodiscard]] Travel travel_between(float from, float to) const;
};

/// A clip at a time, and how much it counts in a pose.
struct ClipSample {
  const ClipDef* clip = nullptr;
  float time = 0;
  float weight = 1;
};

/// The weights must add up to one.
void sample_clips(std::span<const ClipSample> samples, std::span<Transform> pose);

/// Along a straight line, with rotations by the short way round.
Transform mix(const Transform& from, const Transform& to, float share);

}  // namespace skulk
