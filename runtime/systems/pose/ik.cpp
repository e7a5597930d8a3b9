#include "runtime/systems/pose/ik.h"

#include "runtime/systems/pose/foot_lock.h"
#include "runtime/systems/pose/stair_profile.h"

namespace skulk {

namespace {

/// Where a foot is to go.
struct FootGoal {
  Vec3 position{};
  Quat turn = no_rotation;  ///< From its rotation in the clip.
  float lift = 0;           ///< Above where it would bear weight.
};

Quat turn_by(float yaw) {
  return angle_axis(glm::radians(yaw), up);
}

/// Fills in the goals on level ground.
void aim_feet(const AnimationDef& animation, const Stepping& stepping, const std::optional<ClipFeet>& clip,
              const Travel& moved, std::span<const Mat4> pose, std::span<FootGoal> goals) {
  float lowest = infinity;
  for (const LegDef& leg : animation.legs) lowest = std::min(lowest, origin_of(pose[leg.foot]).y);
  for (std::size_t index = 0; index < goals.size(); ++index) {
    const LegDef& leg = animation.legs[index];
    const FootLock& foot = stepping.feet[index];
    const Vec3 posed = origin_of(pose[leg.foot]);
    const FootKey key = clip ? clip->keys[index] : FootKey{posed, posed.y - lowest};
    Travel offset = foot.offset();
    if (foot.is_planted != 0) {
      offset = moved.up_to(foot.place);
      offset.offset -= on_ground(key.position);
      // The body has been put somewhere else.
      if (glm::length(offset.offset) > leg.length) offset = {};
    }
    const float hop = foot.hop * 4 * foot.progress * (1 - foot.progress);
    goals[index] = {key.position + Vec3(offset.offset.x, hop, offset.offset.y),
                    offset.yaw != 0 ? turn_by(offset.yaw) : no_rotation,
                    foot.is_planted != 0 ? 0 : key.lift + hop};
  }
}

/// The hips trail a turn on the spot, which the head leads. On the move, the body leans instead.
void sway(const AnimationDef& animation, const Stepping& stepping, std::span<Mat4> pose,
          std::span<FootGoal> goals) {
  constexpr float most_twist = 45;
  if (goals.empty() || (stepping.turn_lag == 0 && stepping.lean == Vec2(0))) return;
  const float twist = std::clamp(stepping.turn_lag, -most_twist, most_twist) /
                      (1 + squared(2 * stepping.speed / animation.legs.front().length));
  const Quat turn = turn_of({stepping.lean.y, 0, -stepping.lean.x}) * turn_by(-twist);
  const Mat4 change = glm::mat4_cast(turn);
  for (Mat4& joint : pose) joint = change * joint;
  for (const Joint joint : animation.look.joints)
    turn_about_joint(animation.skeleton, joint,
                     turn_by(twist / static_cast<float>(animation.look.joints.size())), pose);
  for (FootGoal& goal : goals) goal.turn = goal.turn * glm::conjugate(turn);
}

/// Moves the goals onto the ground, and returns how far the body rises with it. `bob` is how far the gait has
/// the hips above their usual height.
float meet_ground(const AnimationDef& animation, const Ground& ground, float bob, std::span<FootGoal> goals) {
  constexpr float person = 1.8F;
  const float unit = animation.height / person;
  float furthest_foot = 0;
  for (const FootGoal& goal : goals)
    furthest_foot = std::max(furthest_foot, glm::length(on_ground(goal.position)));
  const StairProfile stairs(ground, unit,
                            goals.empty() ? 0.35F * std::max(unit, 1.0F) : animation.legs.front().reach,
                            furthest_foot);
  float rise = 0;
  if (stairs.has_steps()) {
    // The hips follow the ramp, low enough for the foot behind, whichever foot that is.
    const float stance = goals.empty() ? 0 : 0.2F * unit;
    const Vec2 range = stairs.range_near({}, stance);
    rise = range.x;
    for (const LegDef& leg : animation.legs) {
      // An animal's hips and shoulders are far from its origin.
      if (const Vec2 far = leg.hip_place - glm::clamp(leg.hip_place, -0.3F * unit, 0.3F * unit);
          far != Vec2(0))
        rise = std::min(rise, stairs.range_near(far, stance).x);
    }
    // On stairs the knees take up most of the bob, which would otherwise add to the climb.
    rise -= 0.7F * bob * std::min((range.y - range.x) / (0.15F * unit), 1.0F);
  }
  for (std::size_t index = 0; index < goals.size(); ++index) {
    FootGoal& goal = goals[index];
    const float reach = animation.legs[index].reach;
    Ground::Spot spot;
    if (stairs.has_steps()) {
      // A foot that is down stands on its tread, and one that swings glides over the edges.
      const float over_edges = stairs.range_near(on_ground(goal.position), 0.15F * unit).y;
      spot = ground.under(on_ground(goal.position), std::abs(over_edges) + reach)
                 .value_or(Ground::Spot{over_edges});
      spot.height = glm::mix(spot.height, std::max(spot.height, over_edges),
                             glm::smoothstep(0.0F, 0.05F * unit, goal.lift));
    } else {
      spot = ground.under(on_ground(goal.position), reach).value_or(Ground::Spot());
      rise = std::min(rise, spot.height);
    }
    goal.position.y += spot.height;
    constexpr float steepest = 0.7F;  // The cosine of 45°.
    if (spot.normal.y > steepest && spot.normal.y < 1) goal.turn = turn_between(up, spot.normal) * goal.turn;
  }
  return rise;
}

/// A goal that is out of reach is raised, so that the heel comes up and the foot does not slide.
Vec3 within_reach(const LegDef& leg, Vec3 goal, std::span<const Mat4> pose) {
  const Vec3 hip = origin_of(pose[leg.hip]);
  const float length = leg.limb().length_in(pose);
  const float depth_squared = squared(length) - squared(ground_distance(hip, goal));
  goal.y = std::max(goal.y, hip.y - std::sqrt(std::max(depth_squared, squared(0.4F * length))));
  return goal;
}

}  // namespace

void look_along(const Skeleton& skeleton, const LookDef& look, Vec3 direction, float weight,
                std::span<Mat4> pose) {
  // Sideways and then upwards, since the shortest turn would roll the head.
  const Vec3 ahead = Mat3(pose[look.joints.back()]) * look.ahead;
  const Quat sideways = angle_axis(glm::radians(wrap_degrees(yaw_of(direction) - yaw_of(ahead))), up);
  const Vec3 whole = turn_vector(turn_between(sideways * ahead, direction) * sideways);
  for (const Joint joint : look.joints)
    turn_about_joint(skeleton, joint, turn_of(whole * weight / static_cast<float>(look.joints.size())), pose);
}

void plant_feet(const AnimationDef& animation, const Animator& animator, const Travel& moved,
                const Ground* ground, std::span<Mat4> pose) {
  if (ground == nullptr && animator.stepping.is_at_rest()) return;
  std::array<FootGoal, max_legs> all_goals;
  const std::span<FootGoal> goals = std::span(all_goals).first(animation.legs.size());
  const std::optional<ClipFeet> clip =
      animator.stepping.is_locking != 0 ? ClipFeet::of(animation, animator) : std::nullopt;
  float rise = 0;
  float bob = 0;
  if (clip) {
    // The body sinks for a longer stride.
    rise = 0.2F * std::min(1 - clip->stride_scale, 0.0F) * animation.legs.front().length;
    for (const LegDef& leg : animation.legs)
      bob += (origin_of(pose[leg.hip]).y - clip->hip_height) / static_cast<float>(goals.size());
    // It fades out as the character stops, since the lock then ends.
    bob *= std::min(animator.stepping.speed / (0.2F * animation.height), 1.0F);
  }
  aim_feet(animation, animator.stepping, clip, moved, pose, goals);
  sway(animation, animator.stepping, pose, goals);
  if (ground != nullptr) rise += meet_ground(animation, *ground, bob, goals);
  for (Mat4& joint : pose) joint[3].y += rise;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    const LegDef& leg = animation.legs[index];
    const auto& [position, turn, lift] = goals[index];
    if (position != origin_of(pose[leg.foot]))
      reach_with(animation.skeleton, leg.limb(), within_reach(leg, position, pose), pose);
    if (turn != no_rotation) turn_about_joint(animation.skeleton, leg.foot, turn, pose);
  }
}

}  // namespace skulk
