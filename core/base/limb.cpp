#include "core/base/limb.h"

#include <algorithm>

namespace skulk {

namespace {

void change_subtree(const Skeleton& skeleton, Joint joint, const Mat4& change, std::span<Mat4> pose) {
  pose[joint] = change * pose[joint];
  // A joint's descendants follow it without a gap.
  for (Joint below = joint + 1; below < skeleton.first_morph() && skeleton.parents[below] != no_joint &&
                                skeleton.parents[below] >= joint;
       ++below)
    pose[below] = change * pose[below];
}

}  // namespace

void turn_about_joint(const Skeleton& skeleton, Joint joint, Quat turn, std::span<Mat4> pose) {
  Mat4 change = glm::mat4_cast(turn);
  change[3] = Vec4(origin_of(pose[joint]) - turn * origin_of(pose[joint]), 1);
  change_subtree(skeleton, joint, change, pose);
}

void reach_with(const Skeleton& skeleton, Limb limb, Vec3 target, std::span<Mat4> pose) {
  const Vec3 top = origin_of(pose[limb.top]);
  const Vec3 old_middle = origin_of(pose[limb.middle]);
  const Vec3 old_end = origin_of(pose[limb.end]);
  const float upper_bone = glm::distance(top, old_middle);
  const float lower_bone = glm::distance(old_middle, old_end);
  const float span =
      std::clamp(glm::distance(top, target), std::abs(upper_bone - lower_bone), upper_bone + lower_bone);
  if (upper_bone * lower_bone * span == 0 || target == top) return;

  const Vec3 along = glm::normalize(target - top);
  const auto across = [&](Vec3 direction) { return direction - along * glm::dot(direction, along); };
  Vec3 outward = across(turn_between(old_end - top, along) * (old_middle - top));
  // A straight leg has no side, so its knee goes forward.
  if (glm::length(outward) < 1e-3F * upper_bone)
    outward = across(std::abs(along.z) < 0.99F ? Vec3(0, 0, 1) : up);
  const float down = (squared(upper_bone) - squared(lower_bone) + squared(span)) / (2 * span);
  const Vec3 middle =
      top + along * down +
      glm::normalize(outward) * std::sqrt(std::max(0.0F, squared(upper_bone) - squared(down)));
  const Vec3 end = top + along * span;

  const Quat upper = turn_between(old_middle - top, middle - top);
  const Quat lower = turn_between(upper * (old_end - old_middle), end - middle);
  turn_about_joint(skeleton, limb.top, upper, pose);
  turn_about_joint(skeleton, limb.middle, lower, pose);
  if (skeleton.is_within(limb.end, limb.middle))
    return turn_about_joint(skeleton, limb.end, glm::inverse(lower * upper), pose);
  change_subtree(skeleton, limb.end, Transform{.translation = end - origin_of(pose[limb.end])}.matrix(),
                 pose);
}

}  // namespace skulk
