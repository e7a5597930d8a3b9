#include "runtime/systems/pose/ik.h"

#include "runtime/systems/pose/stair_profile.h"

namespace skulk {

namespace {

void turn_about_joint(const Skeleton& skeleton, Joint joint, Quat turn, std::span<Mat4> pose) {
  Mat4 change = glm::mat4_cast(turn);
  change[3] = Vec4(origin_of(pose[joint]) - turn * origin_of(pose[joint]), 1);
  pose[joint] = change * pose[joint];
  // A joint's descendants follow it without a gap.
  for (Joint below = joint + 1;
       below < skeleton.size() && skeleton.parents[below] != no_joint && skeleton.parents[below] >= joint;
       ++below)
    pose[below] = change * pose[below];
}

}  // namespace

void reach_with(const Skeleton& skeleton, const LegDef& leg, Vec3 target, std::span<Mat4> pose) {
  const auto at = [&](Joint joint) { return origin_of(pose[joint]); };
  const Vec3 hip = at(leg.hip);
  const float thigh = glm::distance(hip, at(leg.knee));
  const float shin = glm::distance(at(leg.knee), at(leg.foot));
  const float span = std::clamp(glm::distance(hip, target), std::abs(thigh - shin), thigh + shin);
  if (thigh * shin * span == 0 || target == hip) return;

  const Vec3 along = glm::normalize(target - hip);
  const auto across = [&](Vec3 direction) { return direction - along * glm::dot(direction, along); };
  Vec3 outward = across(turn_between(at(leg.foot) - hip, along) * (at(leg.knee) - hip));
  // A straight leg has no side, so its knee goes forward.
  if (glm::length(outward) < 1e-3F * thigh) outward = across(std::abs(along.z) < 0.99F ? Vec3(0, 0, 1) : up);
  const float down = (thigh * thigh - shin * shin + span * span) / (2 * span);
  const Vec3 knee =
      hip + along * down + glm::normalize(outward) * std::sqrt(std::max(0.0F, thigh * thigh - down * down));

  const Quat upper = turn_between(at(leg.knee) - hip, knee - hip);
  turn_about_joint(skeleton, leg.hip, upper, pose);
  const Quat lower = turn_between(at(leg.foot) - knee, hip + along * span - knee);
  turn_about_joint(skeleton, leg.knee, lower, pose);
  turn_about_joint(skeleton, leg.foot, glm::inverse(lower * upper), pose);
}

void look_along(const Skeleton& skeleton, const LookDef& look, Vec3 direction, float weight,
                std::span<Mat4> pose) {
  // Sideways and then upwards, since the shortest turn would roll the head.
  const Vec3 ahead = Mat3(pose[look.joints.back()]) * look.ahead;
  const Quat sideways = angle_axis(glm::radians(wrap_degrees(yaw_of(direction) - yaw_of(ahead))), up);
  const Vec3 whole = turn_vector(turn_between(sideways * ahead, direction) * sideways);
  for (const Joint joint : look.joints)
    turn_about_joint(skeleton, joint, turn_of(whole * weight / static_cast<float>(look.joints.size())), pose);
}

void plant_feet(const AnimationDef& animation, const Ground& ground, std::span<Mat4> pose) {
  constexpr float person = 1.8F;
  const float unit = animation.height / person;
  float lowest_foot = infinity;
  float furthest_foot = 0;
  Vec2 middle{};
  for (const LegDef& leg : animation.legs) {
    const Vec3 foot = origin_of(pose[leg.foot]);
    lowest_foot = std::min(lowest_foot, foot.y);
    furthest_foot = std::max(furthest_foot, glm::length(on_ground(foot)));
    middle += on_ground(foot) / static_cast<float>(animation.legs.size());
  }
  const StairProfile stairs(
      ground, unit, animation.legs.empty() ? 0.35F * std::max(unit, 1.0F) : animation.legs.front().reach,
      furthest_foot);

  float drop = 0;
  if (stairs.has_steps()) {
    // The hips follow the ramp, low enough for the foot behind, whichever foot that is. Only hind legs, which
    // are always far from the origin, move the place at which that is measured.
    const float stance = animation.legs.empty() ? 0 : 0.2F * unit;
    const Vec2 hips = middle - glm::clamp(middle, -0.3F * unit, 0.3F * unit);
    drop = std::min(stairs.range_near({}, stance).x, stairs.range_near(hips, stance).x);
  }
  std::array<Ground::Spot, max_legs> spots{};
  for (std::size_t index = 0; index < animation.legs.size(); ++index) {
    const LegDef& leg = animation.legs[index];
    const Vec3 foot = origin_of(pose[leg.foot]);
    if (!stairs.has_steps()) {
      spots[index] = ground.under(on_ground(foot), leg.reach).value_or(Ground::Spot());
      drop = std::min(drop, spots[index].height);
      continue;
    }
    // A foot that is down stands on its tread, and one that swings glides over the edges.
    const float over_edges = stairs.range_near(on_ground(foot), 0.15F * unit).y;
    spots[index] =
        ground.under(on_ground(foot), std::abs(over_edges) + leg.reach).value_or(Ground::Spot{over_edges});
    spots[index].height =
        glm::mix(spots[index].height, over_edges, glm::smoothstep(0.0F, 0.05F * unit, foot.y - lowest_foot));
  }
  for (Mat4& joint : pose) joint[3].y += drop;
  for (std::size_t index = 0; index < animation.legs.size(); ++index) {
    const LegDef& leg = animation.legs[index];
    const auto [height, normal] = spots[index];
    if (height != drop)
      reach_with(animation.skeleton, leg, origin_of(pose[leg.foot]) + up * (height - drop), pose);
    constexpr float steepest = 0.7F;  // The cosine of 45°.
    if (normal.y > steepest && normal.y < 1)
      turn_about_joint(animation.skeleton, leg.foot, turn_between(up, normal), pose);
  }
}

}  // namespace skulk
