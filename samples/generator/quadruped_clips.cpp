#include "samples/generator/quadruped.h"

namespace skulk {

namespace {

LocalPose pose_quadruped(const Puppet& puppet, const QuadrupedJoints& joints, const Stance& stance) {
  LocalPose pose = puppet.skeleton.rest;
  pose[joints.hips].translation += stance.hips;
  pose[joints.hips].rotation = turned_by(stance.pelvis);
  pose[joints.spine].rotation = pose[joints.chest].rotation = turned_by(stance.back / 2.0F);
  pose[joints.neck].rotation = pose[joints.head].rotation = turned_by(stance.head / 2.0F);
  pose[joints.jaw].rotation = turned_by({stance.jaw, 0, 0});
  pose[joints.lid].rotation = turned_by({-1.3F * stance.jaw, 0, 0});
  for (const Joint joint : joints.tail) pose[joint].rotation = turned_by(Vec3(stance.tail, 0) / 2.0F);
  const std::array feet{stance.left_paw, stance.right_paw, stance.left_foot, stance.right_foot};
  for (std::size_t leg = 0; leg < feet.size(); ++leg)
    puppet.plant(pose, joints.feet[leg], feet[leg].offset, feet[leg].pitch);
  place_whole(pose, stance);
  return pose;
}

/// Opposite corners land together: the left hind foot at the start.
Acting trotting(const Gait& gait, float crouch) {
  return [=](float share) {
    return Stance{.hips = {0, -crouch + 0.01F * wave(2 * share - 0.25F), 0},
                  .back = {0, 5 * wave(share), 0},
                  .head = {crouch * 220 + 3 * wave(2 * share), -5 * wave(share), 0},
                  .left_foot = gait.foot(share),
                  .right_foot = gait.foot(share + 0.5F),
                  .left_paw = gait.foot(share + 0.5F),
                  .right_paw = gait.foot(share),
                  .tail = {10 - crouch * 400, 25 * wave(share)}};
  };
}

Acting galloping(const Gait& gait) {
  return [=](float share) {
    return Stance{.hips = {0, -0.05F - 0.025F * wave(share + 0.1F), 0},
                  .pelvis = {-7 * wave(share + 0.1F), 0, 0},
                  .back = {8 * wave(share + 0.35F), 0, 0},
                  .head = {14 + 6 * wave(share), 0, 0},
                  .left_foot = gait.foot(share),
                  .right_foot = gait.foot(share - 0.14F),
                  .left_paw = gait.foot(share - 0.46F),
                  .right_paw = gait.foot(share - 0.6F),
                  .jaw = 14 + 5 * wave(share),
                  .tail = {-25 + 18 * wave(share), 0}};
  };
}

Stance wagging(float share) {
  return {.hips = {0, -0.004F + 0.004F * wave(2 * share), 0},
          .head = {2 * wave(2 * share), 7 * wave(share), 0},
          .tail = {10, 32 * wave(4 * share)}};
}

Stance on_haunches(float share) {
  Stance stance = wagging(share);
  stance.hips = {0, -0.26F, 0.05F};
  stance.pelvis = {-38, 0, 0};
  stance.head.x += 30;
  stance.left_foot.offset = {0.04F, 0, 0.17F};
  stance.right_foot.offset = {-0.04F, 0, 0.17F};
  stance.tail.x = 35;
  return stance;
}

constexpr Stance coiled{
    .hips = {0, -0.1F, -0.08F}, .pelvis = {6, 0, 0}, .head = {4, 0, 0}, .jaw = 12, .tail = {30, 0}};
constexpr Stance flinching{
    .hips = {0, -0.06F, -0.09F}, .back = {-6, 16, 0}, .head = {-25, 30, 10}, .jaw = 22, .tail = {-70, 0}};

Acting biting() {
  const Stance gaping{.hips = {0, -0.03F, 0.12F},
                      .head = {-4, 0, 0},
                      .left_paw = {{0, 0.07F, 0.24F}},
                      .right_paw = {{0, 0.04F, 0.16F}},
                      .jaw = 45,
                      .tail = {20, 0}};
  const Stance snapped{.hips = {0, -0.07F, 0.18F},
                       .head = {24, 0, 0},
                       .left_paw = {{0, 0, 0.26F}},
                       .right_paw = {{0, 0, 0.2F}}};
  return keyed({{0, {}}, {0.25F, coiled}, {0.42F, gaping}, {0.52F, snapped}, {0.66F, snapped}, {1, {}}});
}

Acting pouncing() {
  const Stance reared{.hips = {0, -0.04F, 0},
                      .pelvis = {-42, 0, 0},
                      .head = {30, 0, 0},
                      .left_paw = {{0.04F, 0.5F, 0.14F}, 30},
                      .right_paw = {{-0.04F, 0.44F, 0.1F}, 30},
                      .jaw = 38,
                      .tail = {30, 0}};
  const Stance slammed{.hips = {0, -0.03F, 0.12F},
                       .pelvis = {13, 0, 0},
                       .left_paw = {{0.03F, 0, 0.28F}},
                       .right_paw = {{-0.03F, 0, 0.28F}},
                       .jaw = 10};
  return keyed({{0, {}}, {0.32F, reared}, {0.52F, slammed}, {0.66F, slammed}, {1, {}}});
}

Acting leaping() {
  const Foot reaching{{0, 0.2F, 0.22F}, 20};
  const Foot trailing{{0, 0.08F, -0.22F}, 50};
  const Stance aloft{.pelvis = {-14, 0, 0},
                     .head = {12, 0, 0},
                     .left_foot = trailing,
                     .right_foot = trailing,
                     .left_paw = reaching,
                     .right_paw = reaching,
                     .jaw = 15,
                     .tail = {-20, 0},
                     .shift = {0, 0.35F, 0}};
  return keyed({{0, {}}, {0.16F, coiled}, {0.46F, aloft}, {0.76F, coiled}, {1, {}}});
}

Acting keeling_over() {
  const Foot limp{{0, 0.06F, 0.06F}, 30};
  const Stance lying{.head = {20, 0, 0},
                     .left_foot = limp,
                     .right_foot = limp,
                     .left_paw = limp,
                     .right_paw = limp,
                     .jaw = 20,
                     .tail = {-40, 0},
                     .shift = {0.35F, 0.15F, 0},
                     .turn = {0, 0, 90}};
  Stance rocked = lying;
  rocked.turn.z = 80;
  return keyed({{0, {}}, {0.2F, flinching}, {0.62F, lying}, {0.8F, rocked}, {1, lying}});
}

Stance tugging(float share) {
  return {.hips = {0, -0.05F, -0.08F + 0.03F * wave(share)},
          .pelvis = {10, 0, 0},
          .back = {0, 8 * wave(2 * share), 0},
          .head = {14, 22 * wave(2 * share), 12 * wave(2 * share)},
          .left_paw = {{0.04F, 0, 0.08F}},
          .right_paw = {{-0.04F, 0, 0.08F}},
          .jaw = 8,
          .tail = {30, -25 * wave(2 * share)}};
}

Acting howling() {
  Stance howl = on_haunches(0);
  howl.head.x = -22;
  howl.jaw = 28;
  return keyed({{0, {}}, {0.2F, on_haunches(0)}, {0.4F, howl}, {0.72F, howl}, {1, {}}});
}

}  // namespace

void add_quadruped_clips(Puppet& puppet, const QuadrupedJoints& joints) {
  const Puppet rig{puppet.skeleton, puppet.places};
  const auto add = [&](std::string name, float seconds, const Acting& acting) {
    puppet.clips.push_back(
        {std::move(name), seconds, [=](float share) { return pose_quadruped(rig, joints, acting(share)); }});
  };
  const auto add_trot = [&](std::string name, const Gait& gait, float crouch) {
    add(std::move(name), gait.seconds, trotting(gait, crouch));
  };
  const auto peering = [](float side) {
    return Stance{.back = {0, 14 * side, 0}, .head = {-10, 58 * side, -8 * side}, .tail = {30, 0}};
  };
  const Gait gallop{{0, 4}, 0.4F, 0.25F, 0.15F};
  add("idle", 2, wagging);
  add_trot("walk", {{0, 1.2F}, 0.6F, 0.5F, 0.07F}, 0.025F);
  add("run", gallop.seconds, galloping(gallop));
  add_trot("sneak", {{0, 0.6F}, 1, 0.62F, 0.05F}, 0.12F);
  add_trot("walk-back", {{0, -0.8F}, 0.6F, 0.5F, 0.05F}, 0.025F);
  add_trot("strafe-left", {{0.6F, 0}, 0.4F, 0.5F, 0.05F}, 0.025F);
  add_trot("strafe-right", {{-0.6F, 0}, 0.4F, 0.5F, 0.05F}, 0.025F);
  add("look-round", 3,
      keyed({{0, {}},
             {0.2F, peering(1)},
             {0.38F, peering(1.1F)},
             {0.62F, peering(-1)},
             {0.8F, peering(-1.1F)},
             {1, {}}}));
  add("jump", 0.9F, leaping());
  add("attack-1", 0.8F, biting());
  add("attack-2", 0.8F, pouncing());
  add("hit", 0.5F, keyed({{0, {}}, {0.22F, flinching}, {1, {}}}));
  add("faint", 1.4F, keeling_over());
  add("sit", 2, on_haunches);
  add("crouch", 1, [](float /*share*/) { return Stance{.shift = {0, -0.27F, 0}}; });
  add("grip", 1, tugging);
  add("bless", 2.4F, howling());
  add("teleport", 1.2F, teleporting(coiled));
}

}  // namespace skulk
