#pragma once

#include "core/base/skeleton.h"

// Inverse kinematics on a pose in model space.
namespace skulk {

/// An arm or a leg. The end may hang from another joint than the middle one, as the feet of IK rigs do.
struct Limb {
  Joint top = 0;
  Joint middle = 0;
  Joint end = 0;

  [[nodiscard]] float length_in(std::span<const Mat4> pose) const {
    return glm::distance(origin_of(pose[top]), origin_of(pose[middle])) +
           glm::distance(origin_of(pose[middle]), origin_of(pose[end]));
  }
};

/// Turns a joint and its descendants about the joint's own position.
void turn_about_joint(const Skeleton& skeleton, Joint joint, Quat turn, std::span<Mat4> pose);

/// Bends a limb so that its end is at `target`, or as near as it reaches. It still bends in the same
/// direction, and its end keeps its rotation.
void reach_with(const Skeleton& skeleton, Limb limb, Vec3 target, std::span<Mat4> pose);

}  // namespace skulk
