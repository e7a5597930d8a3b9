#include "samples/generator/quadruped.h"

namespace skulk {

namespace {

constexpr Paint fur{Colour{0xffffff}, true};
constexpr Paint dark_fur{Colour{0x9c9490}, true};
constexpr Paint cream{Colour{0xf1e2c8}};
constexpr Paint pink{Colour{0xeba1a6}};
constexpr Paint black{Colour{0x1f1d24}};
constexpr Paint red{Colour{0xc8323c}};

QuadrupedJoints add_quadruped_joints(Puppet& puppet) {
  QuadrupedJoints joints;
  const auto add_legs = [&](std::size_t first, const std::array<std::string, 3>& names, Joint parent, float z,
                            float knee) {
    for (const auto& [suffix, x] : {std::pair{".L", 0.1F}, {".R", -0.1F}}) {
      const Joint upper = puppet.joint(names[0] + suffix, parent, {x, 0.4F, z});
      joints.feet[first++] = puppet.joint(
          names[2] + suffix, puppet.joint(names[1] + suffix, upper, {x, 0.22F, z + knee}), {x, 0.045F, z});
    }
  };
  joints.hips = puppet.joint("hips", puppet.joint("root", no_joint, {}), {0, 0.43F, -0.24F});
  joints.spine = puppet.joint("spine", joints.hips, {0, 0.44F, -0.03F});
  joints.chest = puppet.joint("chest", joints.spine, {0, 0.44F, 0.16F});
  joints.neck = puppet.joint("neck", joints.chest, {0, 0.5F, 0.26F});
  joints.head = puppet.joint("head", joints.neck, {0, 0.58F, 0.34F});
  joints.jaw = puppet.joint("jaw", joints.head, {0, 0.54F, 0.42F});
  add_legs(0, {"upperarm", "forearm", "hand"}, joints.chest, 0.19F, -0.06F);
  joints.lid = puppet.joint("lid", joints.spine, {0, 0.58F, -0.3F});
  add_legs(2, {"thigh", "shin", "foot"}, joints.hips, -0.25F, 0.07F);
  joints.tail[0] = puppet.joint("tail1", joints.hips, {0, 0.48F, -0.36F});
  joints.tail[1] = puppet.joint("tail2", joints.tail[0], {0, 0.52F, -0.5F});
  return joints;
}

void add_legs(Puppet& puppet, const QuadrupedJoints& j) {
  Piece& legs = puppet.piece("legs");
  for (const Joint foot : j.feet) {
    const Joint knee = foot - 1;
    const Joint hip = foot - 2;
    const std::vector<Vec3>& at = puppet.places;
    legs.tube({{at[hip] + up * 0.04F, {0.05F, 0.07F}, hip},
               {glm::mix(at[hip], at[knee], 0.4F), {0.062F, 0.08F}, hip},
               {at[knee], Vec2(0.046F), hip, knee},
               {at[foot], Vec2(0.036F), knee}},
              fur);
    legs.ball(at[foot] + Vec3(0, -0.005F, 0.025F), {0.05F, 0.04F, 0.07F}, foot, cream);
  }
}

void add_trunk(Piece& piece, const QuadrupedJoints& j, float rump, float breast) {
  piece.tube({{{0, 0.44F, -0.4F}, Vec2(0.05F), j.hips},
              {{0, 0.43F, -0.33F}, Vec2(rump * 0.82F), j.hips},
              {{0, 0.43F, -0.2F}, Vec2(rump), j.hips},
              {{0, 0.43F, -0.03F}, Vec2((rump + breast) * 0.48F), j.spine},
              {{0, 0.43F, 0.16F}, Vec2(breast), j.chest},
              {{0, 0.49F, 0.28F}, Vec2(0.105F), j.chest, j.neck},
              {{0, 0.58F, 0.35F}, Vec2(0.085F), j.head}},
             fur, 10);
}

void add_hound(Puppet& puppet, const QuadrupedJoints& j) {
  Piece& hound = puppet.piece("hound");
  add_trunk(hound, j, 0.125F, 0.15F);
  hound.ball({0, 0.41F, 0.25F}, {0.09F, 0.11F, 0.09F}, j.chest, cream);
  hound.tube({{{0, 0.5F, 0.285F}, Vec2(0.116F), j.neck}, {{0, 0.53F, 0.31F}, Vec2(0.11F), j.neck}}, red, 10);
  hound.ball({0, 0.62F, 0.38F}, {0.125F, 0.115F, 0.125F}, j.head, fur, 10);
  hound.tube({{{0, 0.595F, 0.45F}, {0.075F, 0.052F}, j.head}, {{0, 0.59F, 0.58F}, {0.058F, 0.04F}, j.head}},
             cream);
  hound.tube({{{0, 0.54F, 0.42F}, {0.06F, 0.028F}, j.jaw}, {{0, 0.54F, 0.56F}, {0.045F, 0.018F}, j.jaw}},
             cream);
  hound.box({0, 0.556F, 0.5F}, {0.05F, 0.014F, 0.11F}, j.jaw, red);
  hound.ball({0, 0.612F, 0.585F}, {0.034F, 0.026F, 0.026F}, j.head, black, 6);
  for (const float x : {-1.0F, 1.0F}) {
    hound.ball({0.058F * x, 0.66F, 0.478F}, {0.02F, 0.025F, 0.016F}, j.head, black, 6);
    hound.tube({{{0.075F * x, 0.69F, 0.35F}, {0.05F, 0.028F}, j.head},
                {{0.105F * x, 0.82F, 0.35F}, Vec2(0.006F), j.head}},
               dark_fur, 6);
  }
  hound.tube({{{0, 0.47F, -0.34F}, Vec2(0.04F), j.tail[0]},
              {{0, 0.54F, -0.49F}, Vec2(0.045F), j.tail[0], j.tail[1]},
              {{0, 0.68F, -0.56F}, Vec2(0.012F), j.tail[1]}},
             dark_fur, 6);
}

void add_rodent(Puppet& puppet, const QuadrupedJoints& j) {
  Piece& rodent = puppet.piece("rodent");
  add_trunk(rodent, j, 0.22F, 0.17F);
  rodent.tube({{{0, 0.58F, 0.26F}, Vec2(0.06F), j.head},
               {{0, 0.58F, 0.37F}, Vec2(0.135F), j.head},
               {{0, 0.56F, 0.5F}, Vec2(0.09F), j.head},
               {{0, 0.53F, 0.66F}, Vec2(0.025F), j.head}},
              fur, 10);
  rodent.ball({0, 0.53F, 0.67F}, Vec3(0.035F), j.head, pink, 6);
  rodent.tube({{{0, 0.49F, 0.42F}, {0.06F, 0.03F}, j.jaw}, {{0, 0.48F, 0.58F}, Vec2(0.018F), j.jaw}},
              dark_fur, 6);
  rodent.box({0, 0.485F, 0.615F}, {0.04F, 0.06F, 0.015F}, j.head, cream);
  for (const float x : {-1.0F, 1.0F}) {
    rodent.ball({0.07F * x, 0.625F, 0.49F}, Vec3(0.026F), j.head, red, 6);
    rodent.ball({0.13F * x, 0.72F, 0.33F}, {0.085F, 0.085F, 0.022F}, j.head, pink);
  }
  rodent.tube({{{0, 0.44F, -0.37F}, Vec2(0.038F), j.tail[0]},
               {{0, 0.42F, -0.55F}, Vec2(0.03F), j.tail[0], j.tail[1]},
               {{0, 0.3F, -0.8F}, Vec2(0.022F), j.tail[1]},
               {{0, 0.28F, -1.05F}, Vec2(0.008F), j.tail[1]}},
              pink, 6);
}

void add_coffer(Puppet& puppet, const QuadrupedJoints& j) {
  constexpr Paint wood{Colour{0x7a4a2a}};
  Piece& coffer = puppet.piece("coffer");
  coffer.box({0, 0.44F, -0.02F}, {0.62F, 0.28F, 0.58F}, j.spine, wood);
  coffer.box({0, 0.58F, -0.02F}, {0.54F, 0.012F, 0.5F}, j.spine, red);
  coffer.box({0, 0.665F, -0.02F}, {0.62F, 0.16F, 0.58F}, j.lid, wood);
  coffer.box({0, 0.6F, 0.28F}, {0.09F, 0.12F, 0.03F}, j.lid, fur);
  for (const float x : {-0.24F, 0.24F}) {
    coffer.box({x, 0.44F, -0.02F}, {0.07F, 0.29F, 0.6F}, j.spine, fur);
    coffer.box({x, 0.67F, -0.02F}, {0.07F, 0.17F, 0.6F}, j.lid, fur);
  }
  for (const float x : {-0.2F, -0.1F, 0.0F, 0.1F, 0.2F}) {
    coffer.tube({{{x, 0.58F, 0.22F}, Vec2(0.035F), j.spine}, {{x, 0.68F, 0.22F}, Vec2(0.003F), j.spine}},
                cream, 4);
    coffer.tube(
        {{{x + 0.04F, 0.59F, 0.22F}, Vec2(0.035F), j.lid}, {{x + 0.04F, 0.49F, 0.22F}, Vec2(0.003F), j.lid}},
        cream, 4);
  }
}

}  // namespace

Puppet make_quadruped() {
  Puppet puppet;
  const QuadrupedJoints joints = add_quadruped_joints(puppet);
  add_legs(puppet, joints);
  add_hound(puppet, joints);
  add_rodent(puppet, joints);
  add_coffer(puppet, joints);
  add_quadruped_clips(puppet, joints);
  return puppet;
}

}  // namespace skulk
