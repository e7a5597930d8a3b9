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
  Vec2 ahead{0, 1};         ///< Where its toes point.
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
    // In the body's first move, which no step has yet seen, a foot that is down stays down.
    const bool is_held = clip && stepping.is_locking == 0 && key.lift <= contact_share * animation.height;
    if (foot.is_planted != 0 || is_held) {
      offset =
          moved.up_to(is_held ? Travel{on_ground(key.position) + offset.offset, offset.yaw} : foot.place);
      offset.offset -= on_ground(key.position);
      // The body has been put somewhere else.
      if (glm::length(offset.offset) > leg.length) offset = {};
    }
    const float hop = foot.hop * 4 * foot.progress * (1 - foot.progress);
    goals[index] = {key.position + Vec3(offset.offset.x, hop, offset.offset.y),
                    offset.yaw != 0 ? turn_by(offset.yaw) : no_rotation,
                    foot.is_planted != 0 ? 0 : key.lift + hop, on_ground(direction_of(offset.yaw))};
  }
}

/// Turns the whole pose about a point. The feet keep their rotations.
void tilt(Quat turn, Vec3 pivot, std::span<Mat4> pose, std::span<FootGoal> goals) {
  const Mat4 change = Transform{turn, pivot - turn * pivot}.matrix();
  for (Mat4& joint : pose) joint = change * joint;
  for (FootGoal& goal : goals) goal.turn = goal.turn * glm::conjugate(turn);
}

/// The joints of the neck share a turn of the head.
void turn_head(const AnimationDef& animation, Vec3 turn, std::span<Mat4> pose) {
  for (const Joint joint : animation.look.joints)
    turn_about_joint(animation.skeleton, joint,
                     turn_of(turn / static_cast<float>(animation.look.joints.size())), pose);
}

/// The hips trail a turn on the spot, which the head leads. On the move, the body leans instead.
void sway(const AnimationDef& animation, const Stepping& stepping, std::span<Mat4> pose,
          std::span<FootGoal> goals) {
  constexpr float most_twist = 45;
  if (goals.empty() || (stepping.turn_lag == 0 && stepping.lean == Vec2(0))) return;
  const float twist = std::clamp(stepping.turn_lag, -most_twist, most_twist) /
                      (1 + squared(2 * stepping.speed / animation.legs.front().length));
  tilt(turn_of({stepping.lean.y, 0, -stepping.lean.x}) * turn_by(-twist), {}, pose, goals);
  turn_head(animation, up * glm::radians(twist), pose);
}

/// The line of an animal's back, from its hips to its shoulders. A person's has no length.
struct Back {
  float middle = 0;  ///< Metres ahead of the origin.
  float half_length = 0;
  float slope = 0;  ///< Its rise in each metre ahead.

  [[nodiscard]] float rise_at(float ahead) const { return (ahead - middle) * slope; }
};

/// Pitches an animal to the ground under its legs.
Back pitch_back(const AnimationDef& animation, const StairProfile& stairs, std::span<Mat4> pose,
                std::span<FootGoal> goals) {
  if (goals.size() <= 2) return {};
  const auto [hind, fore] =
      std::ranges::minmax(animation.legs, {}, [](const LegDef& leg) { return leg.hip_place.y; });
  Back back{(fore.hip_place.y + hind.hip_place.y) / 2, (fore.hip_place.y - hind.hip_place.y) / 2};
  if (back.half_length < 0.1F * hind.length) return {};
  // Measured beyond the legs, so that it begins to tilt before they reach the first step.
  const float span = 1.5F * back.half_length;
  const float pitch = portable::atan2(
      stairs.height_at({0, back.middle + span}) - stairs.height_at({0, back.middle - span}), 2 * span);
  if (pitch == 0) return back;
  const Quat turn = turn_of({-pitch, 0, 0});
  // About the back itself, so that the hips stay above the feet.
  tilt(turn, (origin_of(pose[fore.hip]) + origin_of(pose[hind.hip])) / 2.0F, pose, goals);
  turn_head(animation, {pitch / 2, 0, 0}, pose);
  back.slope = (turn * Vec3(0, 0, 1)).y;
  return back;
}

/// A foot that is down stands on the higher of the treads under its heel and its toes, and one that swings
/// glides over the edges.
Ground::Spot spot_on_stairs(const Ground& ground, const StairProfile& stairs, const LegDef& leg,
                            const FootGoal& goal, float unit) {
  const Vec2 heel = on_ground(goal.position);
  Ground::Spot spot{-infinity};
  for (const Vec2 place : {heel, heel + goal.ahead * std::min(0.15F * unit, 0.18F * leg.length)}) {
    const float over_edges = stairs.range_near(place, 0.15F * unit).y;
    Ground::Spot own =
        ground.under(place, std::abs(over_edges) + leg.reach).value_or(Ground::Spot{over_edges});
    own.height = glm::mix(own.height, std::max(own.height, over_edges),
                          glm::smoothstep(0.0F, 0.05F * unit, goal.lift));
    if (own.height > spot.height) spot = own;
  }
  return spot;
}

/// Moves the goals onto the ground, and returns how far the body rises with it. `bob` is how far the gait has
/// the hips above their usual height.
float meet_ground(const AnimationDef& animation, const Ground& ground, float bob, std::span<Mat4> pose,
                  std::span<FootGoal> goals) {
  constexpr float person = 1.8F;
  const float unit = animation.height / person;
  float furthest_foot = 0;
  for (const FootGoal& goal : goals)
    furthest_foot = std::max(furthest_foot, glm::length(on_ground(goal.position)));
  const StairProfile stairs(ground, unit,
                            goals.empty() ? 0.35F * std::max(unit, 1.0F) : animation.legs.front().reach,
                            furthest_foot);
  const Back back = pitch_back(animation, stairs, pose, goals);
  // Steps and a slope add up, so that a kerb beside a ramp changes nothing.
  const auto [on_steps, on_slope] =
      stairs.has_steps_ahead() ? std::pair(back, Back()) : std::pair(Back(), back);
  float rise = on_slope.half_length > 0 ? stairs.height_at({0, back.middle}) : 0;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    FootGoal& goal = goals[index];
    const LegDef& leg = animation.legs[index];
    Ground::Spot spot;
    if (stairs.has_steps()) {
      spot = spot_on_stairs(ground, stairs, leg, goal, unit);
      rise = std::min(rise, stairs.slope_at(on_ground(goal.position)) - on_slope.rise_at(leg.hip_place.y));
    } else {
      const float expected = stairs.height_at(on_ground(goal.position));
      spot = ground.under(on_ground(goal.position), std::abs(expected) + leg.reach)
                 .value_or(Ground::Spot{expected});
      rise = std::min(rise, spot.height - on_slope.rise_at(leg.hip_place.y));
    }
    goal.position.y += spot.height;
    constexpr float steepest = 0.7F;  // The cosine of 45°.
    if (spot.normal.y > steepest && spot.normal.y < 1) goal.turn = turn_between(up, spot.normal) * goal.turn;
  }
  if (!stairs.has_steps()) return rise;
  // The hips follow the ramp, low enough for the foot behind, whichever foot that is.
  const float stance = goals.empty() ? 0 : std::min(0.2F * unit, 0.24F * animation.legs.front().length);
  const Vec2 range = stairs.range_near({0, on_steps.middle}, stance);
  float ramp = range.x;
  for (const float end : {on_steps.middle - on_steps.half_length, on_steps.middle + on_steps.half_length})
    ramp = std::min(ramp, stairs.range_near({0, end}, stance).x - on_steps.rise_at(end));
  // On stairs the knees take up most of the bob, which would otherwise add to the climb.
  return rise + ramp - 0.7F * bob * std::min((range.y - range.x) / (0.15F * unit), 1.0F);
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
  const bool has_moved = moved.offset != Vec2(0) || moved.yaw != 0;
  if (ground == nullptr && !has_moved && animator.stepping.is_at_rest()) return;
  std::array<FootGoal, max_legs> all_goals;
  const std::span<FootGoal> goals = std::span(all_goals).first(animation.legs.size());
  const std::optional<ClipFeet> clip =
      animator.stepping.is_locking != 0 || has_moved ? ClipFeet::of(animation, animator) : std::nullopt;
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
  if (ground != nullptr) rise += meet_ground(animation, *ground, bob, pose, goals);
  for (Mat4& joint : pose) joint[3].y += rise;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    const LegDef& leg = animation.legs[index];
    const auto& [position, turn, lift, ahead] = goals[index];
    if (position != origin_of(pose[leg.foot]))
      reach_with(animation.skeleton, leg.limb(), within_reach(leg, position, pose), pose);
    if (turn != no_rotation) turn_about_joint(animation.skeleton, leg.foot, turn, pose);
  }
}

}  // namespace skulk
