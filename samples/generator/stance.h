#pragma once

#include <bit>

#include "samples/generator/puppet.h"

namespace skulk {

// Poses as an animator would describe them. Angles are degrees, and +X is the puppet's left.

struct Arm {
  float swing = 0;  ///< Forward.
  float raise = 6;  ///< Outward.
  float elbow = 14;
  float across = 0;  ///< Towards the other side.
  float wrist = 0;   ///< Tips what the hand holds forward.
};

struct Foot {
  Vec3 offset{};
  float pitch = 0;  ///< Toes down.
};

/// Nothing but floats, so that two can be mixed number by number.
struct Stance {
  Vec3 hips{};    ///< An offset.
  Vec3 pelvis{};  ///< Leaning forward, turning left, and leaning right; so too the next two.
  Vec3 back{};
  Vec3 head{};
  Arm left;
  Arm right;
  Foot left_foot;
  Foot right_foot;
  Foot left_paw;
  Foot right_paw;
  float jaw = 0;
  Vec2 tail{};  ///< Up, and sideways.
  // Of the whole puppet, with its feet.
  Vec3 shift{};
  Vec3 turn{};
  Vec3 size{1};
};

using Acting = std::function<Stance(float share)>;

/// Eases from each key to the next. The first is at 0 and the last at 1.
Acting keyed(std::vector<std::pair<float, Stance>> keys);

/// A sine with a period of one.
inline float wave(float share) {
  return direction_of(360 * share).x;
}

struct Gait {
  Vec2 velocity{};  ///< m/s to the left, and forward.
  float seconds = 1;
  float contact = 0.55F;  ///< The share of a cycle for which a foot is down.
  float lift = 0.1F;

  /// A foot that lands at share zero, and then stands still on the ground.
  [[nodiscard]] Foot foot(float share) const;
};

/// Shrinks to nothing with a spin, at the middle, and comes back.
Acting teleporting(const Stance& gathered);

/// Sets what all puppets have: the first joint, which carries the rest. Call it last.
void place_whole(LocalPose& pose, const Stance& stance);

inline Quat turned_by(Vec3 degrees) {
  return glm::quat_cast(rotation_matrix(degrees));
}

}  // namespace skulk
