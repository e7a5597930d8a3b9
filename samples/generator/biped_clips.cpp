#include "samples/generator/biped.h"

namespace skulk {

namespace {

LocalPose pose_biped(const Puppet& puppet, const BipedJoints& joints, const Stance& stance) {
  LocalPose pose = puppet.skeleton.rest;
  pose[joints.hips].translation += stance.hips;
  pose[joints.hips].rotation = turned_by(stance.pelvis);
  pose[joints.spine].rotation = pose[joints.chest].rotation = turned_by(stance.back / 2.0F);
  pose[joints.neck].rotation = pose[joints.head].rotation = turned_by(stance.head / 2.0F);
  for (const auto& [side, arm, foot, x] : {std::tuple{joints.sides[0], stance.left, stance.left_foot, 1.0F},
                                           {joints.sides[1], stance.right, stance.right_foot, -1.0F}}) {
    pose[side.upper_arm].rotation = turned_by({-arm.swing, -arm.across * x, arm.raise * x});
    pose[side.forearm].rotation = turned_by({-arm.elbow, 0, 0});
    pose[side.hand].rotation = turned_by({arm.wrist, 0, 0});
    puppet.plant(pose, side.foot, foot.offset, foot.pitch);
  }
  place_whole(pose, stance);
  return pose;
}

struct Bearing {
  float crouch = 0;  ///< Metres.
  float bob = 0;     ///< Metres. Above zero, it is highest over a planted foot.
  float lean = 0;
  float arm_swing = 0;
  Arm arm;
  float straddle = 0;  ///< Metres.
};

/// The left foot lands at the start, and the right at the middle.
Acting stepping(const Gait& gait, const Bearing& bearing) {
  return [=](float share) {
    const float stride = wave(share + 0.25F) * glm::sign(gait.velocity.y);
    Stance stance{.hips = {0.015F * wave(share),
                           -bearing.crouch + bearing.bob * wave(2 * share - gait.contact + 0.25F), 0},
                  .pelvis = {bearing.lean / 2, -7 * stride, 0},
                  .back = {bearing.lean / 2, 15 * stride, 0},
                  .head = {-bearing.lean * 0.8F, -8 * stride, 0},
                  .left = bearing.arm,
                  .right = bearing.arm,
                  .left_foot = gait.foot(share),
                  .right_foot = gait.foot(share + 0.5F)};
    stance.left.swing -= bearing.arm_swing * stride;
    stance.right.swing += bearing.arm_swing * stride;
    stance.left_foot.offset.x += bearing.straddle;
    stance.right_foot.offset.x -= bearing.straddle;
    return stance;
  };
}

Stance breathing(float share) {
  const Arm arm{2 * wave(share - 0.1F), 7 + wave(share), 16 + 3 * wave(share)};
  return {.hips = {0, -0.008F + 0.006F * wave(share), 0},
          .back = {-2 * wave(share), 0, 0},
          .head = {2 * wave(share - 0.1F), 0, 0},
          .left = arm,
          .right = arm};
}

Stance crouching(float share) {
  Stance stance = breathing(share);
  stance.hips += Vec3(0, -0.5F, -0.12F);
  stance.pelvis.x = 36;
  stance.back.x += 38;
  stance.head.x -= 58;
  stance.left = stance.right = {70, 14, 65};
  stance.left_foot.offset = {0.07F, 0, 0.1F};
  stance.right_foot.offset = {-0.07F, 0, -0.06F};
  return stance;
}

Acting looking_round() {
  const auto towards = [](float side) {
    return Stance{.hips = {0.02F * side, -0.02F, 0},
                  .pelvis = {0, 10 * side, 0},
                  .back = {6, 20 * side, 0},
                  .head = {-6, 48 * side, 0},
                  .left = {112, 32, 112, 22}};
  };
  return keyed({{0, {}},
                {0.2F, towards(1)},
                {0.38F, towards(1.1F)},
                {0.62F, towards(-1)},
                {0.8F, towards(-1.1F)},
                {1, {}}});
}

Acting jumping() {
  const Stance crouched{.hips = {0, -0.26F, -0.07F},
                        .pelvis = {20, 0, 0},
                        .back = {14, 0, 0},
                        .head = {-24, 0, 0},
                        .left = {-40, 12, 25},
                        .right = {-40, 12, 25}};
  const Stance aloft{.back = {-6, 0, 0},
                     .left = {120, 30, 25},
                     .right = {120, 30, 25},
                     .left_foot = {{0, 0.34F, 0.16F}, 20},
                     .right_foot = {{0, 0.22F, -0.2F}, 45},
                     .shift = {0, 0.5F, 0}};
  Stance landed = crouched;
  landed.left = landed.right = {35, 30, 30};
  return keyed({{0, {}}, {0.16F, crouched}, {0.46F, aloft}, {0.76F, landed}, {1, {}}});
}

Acting chopping() {
  const Stance raised{.hips = {0, -0.04F, -0.05F},
                      .pelvis = {0, -14, 0},
                      .back = {-14, -22, 0},
                      .head = {10, 30, 0},
                      .left = {45, 15, 60},
                      .right = {150, 18, 55},
                      .left_foot = {{0, 0.08F, 0.12F}}};
  const Stance struck{.hips = {0, -0.14F, 0.14F},
                      .pelvis = {10, 12, 0},
                      .back = {22, 20, 0},
                      .head = {-22, -28, 0},
                      .left = {-25, 20, 50},
                      .right = {72, 0, 8, -12, 50},
                      .left_foot = {{0, 0, 0.36F}}};
  return keyed({{0, {}}, {0.32F, raised}, {0.5F, struck}, {0.66F, struck}, {1, {}}});
}

Acting slashing() {
  const Stance wound{.hips = {-0.04F, -0.08F, 0},
                     .pelvis = {0, -22, 0},
                     .back = {4, -38, 0},
                     .head = {0, 52, 0},
                     .left = {55, 10, 70, 30},
                     .right = {78, 0, 20, -65, 70},
                     .left_foot = {{0.08F, 0, 0.1F}}};
  const Stance swept{.hips = {0.04F, -0.12F, 0.08F},
                     .pelvis = {4, 22, 0},
                     .back = {10, 38, 0},
                     .head = {-8, -50, 0},
                     .left = {-25, 30, 40},
                     .right = {88, 0, 10, 25, 78},
                     .left_foot = {{0.08F, 0, 0.1F}},
                     .right_foot = {{-0.05F, 0, 0.2F}}};
  return keyed({{0, {}}, {0.3F, wound}, {0.56F, swept}, {0.68F, swept}, {1, {}}});
}

constexpr Stance reeling{.hips = {0, -0.05F, -0.09F},
                         .pelvis = {-6, 0, 0},
                         .back = {-22, 10, 0},
                         .head = {-22, 0, 8},
                         .left = {35, 35, 45},
                         .right = {25, 40, 40}};

Acting fainting() {
  const Stance buckled{.hips = {0, -0.22F, 0},
                       .back = {8, 0, 8},
                       .head = {-25, 0, 15},
                       .left = {10, 25, 20},
                       .right = {125, 25, 110, 25},
                       .turn = {-16, 0, 0}};
  const Stance lying{.head = {4, 35, 0},
                     .left = {-6, 60, 15},
                     .right = {-6, 75, 10, 0, 80},
                     .left_foot = {{0.14F, 0.02F, -0.05F}, 20},
                     .right_foot = {{-0.08F, 0.12F, -0.05F}, 30},
                     .shift = {0, 0.16F, 0.45F},
                     .turn = {-90, 0, 0}};
  Stance bounced = lying;
  bounced.turn.x = -83;
  return keyed({{0, {}}, {0.15F, reeling}, {0.4F, buckled}, {0.7F, lying}, {0.82F, bounced}, {1, lying}});
}

/// On a seat 0.45 m high.
Stance sitting(float share) {
  Stance stance = breathing(share);
  stance.hips = {0, -0.34F, -0.04F};
  stance.back.x += 6;
  stance.left = stance.right = {18, 0, 52, 12};
  stance.left_foot.offset = {0.03F, 0, 0.36F};
  stance.right_foot.offset = {-0.03F, 0, 0.32F};
  return stance;
}

Stance gripping(float share) {
  const float strain = wave(2 * share);
  const Arm arm{92 + 4 * strain, 4, 28 + 8 * wave(share), 14};
  return {.hips = {0, -0.11F, 0.03F * wave(share)},
          .back = {12 + 4 * wave(share), 5 * strain, 0},
          .head = {-14, -4 * strain, 0},
          .left = arm,
          .right = arm,
          .left_foot = {{0.05F, 0, 0.24F}},
          .right_foot = {{-0.05F, 0, -0.24F}}};
}

Acting blessing() {
  const Stance bowed{.hips = {0, -0.04F, 0},
                     .back = {14, 0, 0},
                     .head = {22, 0, 0},
                     .left = {25, 0, 95, 45},
                     .right = {25, 0, 95, 45, 30}};
  const Stance exalted{
      .back = {-12, 0, 0}, .head = {-26, 0, 0}, .left = {150, 35, 8}, .right = {150, 35, 8, 0, 65}};
  const Stance spread{.hips = {0, -0.03F, 0}, .back = {4, 0, 0}, .left = {70, 50, 10}, .right = {70, 50, 10}};
  return keyed({{0, {}}, {0.18F, bowed}, {0.45F, exalted}, {0.62F, exalted}, {0.8F, spread}, {1, {}}});
}

/// The rifle is fixed to the chest, so the back must keep facing ahead.
Acting armed(const Acting& acting) {
  return [=](float share) {
    Stance stance = acting(share);
    stance.back.y = -stance.pelvis.y;
    stance.head.y = 0;
    stance.left = {58, 0, 38, 42};
    stance.right = {12, 4, 88, 28};
    return stance;
  };
}

Stance kneeling(float share) {
  Stance stance = crouching(share);
  stance.hips.y -= 0.05F;
  stance.pelvis.x = 14;
  stance.back.x -= 26;
  stance.head.x += 38;
  return stance;
}

void add_clip(Puppet& puppet, const BipedJoints& joints, std::string name, float seconds,
              const Acting& acting) {
  const Puppet rig{puppet.skeleton, puppet.places};
  puppet.clips.push_back(
      {std::move(name), seconds, [=](float share) { return pose_biped(rig, joints, acting(share)); }});
}

}  // namespace

void add_soldier_clips(Puppet& puppet, const BipedJoints& joints) {
  const auto add_gait = [&](std::string name, const Gait& gait, const Bearing& bearing) {
    add_clip(puppet, joints, std::move(name), gait.seconds, armed(stepping(gait, bearing)));
  };
  add_clip(puppet, joints, "idle", 3, armed(breathing));
  add_gait("walk", {{0, 1.5F}, 0.8F, 0.54F, 0.1F}, {0.06F, 0.02F, 6});
  add_gait("run", {{0, 4}, 0.6F, 0.28F, 0.3F}, {0.09F, -0.03F, 16});
  add_gait("walk-back", {{0, -1.1F}, 0.8F, 0.56F, 0.08F}, {0.06F, 0.015F});
  add_gait("strafe-left", {{1, 0}, 0.6F, 0.55F, 0.08F}, {0.08F, 0.02F, 4, 0, {}, 0.12F});
  add_gait("strafe-right", {{-1, 0}, 0.6F, 0.55F, 0.08F}, {0.08F, 0.02F, 4, 0, {}, 0.12F});
  add_clip(puppet, joints, "crouch", 3, armed(kneeling));
  add_gait("crouch-walk", {{0, 0.9F}, 0.8F, 0.6F, 0.07F}, {0.48F, 0.01F, 32, 0, {}, 0.06F});
  for (const auto& [name, back] : {std::pair{"aim-ahead", Vec3(0)},
                                   {"aim-left", {0, 50, 0}},
                                   {"aim-right", {0, -50, 0}},
                                   {"aim-up", {-40, 0, 0}},
                                   {"aim-down", {40, 0, 0}}})
    add_clip(puppet, joints, name, 0.1F, [back](float /*share*/) {
      Stance stance = armed(breathing)(0);
      stance.back = back;
      return stance;
    });
  add_clip(puppet, joints, "throw", 0.8F, chopping());
  add_clip(puppet, joints, "faint", 1.4F, fainting());
}

void add_biped_clips(Puppet& puppet, const BipedJoints& joints) {
  const auto add = [&](std::string name, float seconds, const Acting& acting) {
    add_clip(puppet, joints, std::move(name), seconds, acting);
  };
  const auto add_gait = [&](std::string name, const Gait& gait, const Bearing& bearing) {
    add(std::move(name), gait.seconds, stepping(gait, bearing));
  };
  add("idle", 3, breathing);
  add_gait("walk", {{0, 1.5F}, 0.8F, 0.54F, 0.1F}, {0.05F, 0.028F, 4, 26, {0, 7, 24}});
  add_gait("run", {{0, 4}, 0.6F, 0.28F, 0.3F}, {0.075F, -0.035F, 18, 46, {0, 10, 82}});
  add_gait("sneak", {{0, 0.9F}, 1.2F, 0.6F, 0.14F}, {0.26F, 0.02F, 42, 12, {42, 16, 78}, 0.03F});
  add_gait("walk-back", {{0, -1.1F}, 0.8F, 0.56F, 0.08F}, {0.05F, 0.015F, -2, 14, {8, 9, 35}});
  add_gait("strafe-left", {{1, 0}, 0.6F, 0.55F, 0.08F}, {0.08F, 0.02F, 8, 0, {12, 16, 45}, 0.12F});
  add_gait("strafe-right", {{-1, 0}, 0.6F, 0.55F, 0.08F}, {0.08F, 0.02F, 8, 0, {12, 16, 45}, 0.12F});
  add("crouch", 3, crouching);
  add_gait("crouch-walk", {{0, 0.9F}, 0.8F, 0.6F, 0.07F}, {0.46F, 0.01F, 84, 10, {75, 14, 70}, 0.06F});
  add("look-round", 3, looking_round());
  add("jump", 0.9F, jumping());
  add("attack-1", 0.8F, chopping());
  add("attack-2", 0.8F, slashing());
  add("hit", 0.5F, keyed({{0, {}}, {0.22F, reeling}, {1, {}}}));
  add("faint", 1.4F, fainting());
  add("sit", 3, sitting);
  add("grip", 1, gripping);
  add("bless", 2.4F, blessing());
  add("teleport", 1.2F,
      teleporting(
          {.hips = {0, -0.16F, 0}, .back = {14, 0, 0}, .left = {40, 0, 110, 50}, .right = {40, 0, 110, 50}}));
}

}  // namespace skulk
