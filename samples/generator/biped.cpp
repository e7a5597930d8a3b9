#include "samples/generator/biped.h"

namespace skulk {

namespace {

constexpr Paint cloth{Colour{0xffffff}, true};
constexpr Paint dark_cloth{Colour{0x9a9a9a}, true};
constexpr Paint skin{Colour{0xf0bf98}};
constexpr Paint trousers{Colour{0x4a4550}};
constexpr Paint leather{Colour{0x6b4630}};
constexpr Paint steel{Colour{0xc3cad4}};
constexpr Paint gold{Colour{0xf0c24b}};
constexpr Paint ink{Colour{0x24222b}};
constexpr Paint linen{Colour{0xf2ece0}};

BipedJoints add_biped_joints(Puppet& puppet) {
  BipedJoints joints;
  joints.hips = puppet.joint("hips", puppet.joint("root", no_joint, {}), {0, 0.88F, 0});
  joints.spine = puppet.joint("spine", joints.hips, {0, 0.98F, 0});
  joints.chest = puppet.joint("chest", joints.spine, {0, 1.16F, 0});
  joints.neck = puppet.joint("neck", joints.chest, {0, 1.37F, 0});
  joints.head = puppet.joint("head", joints.neck, {0, 1.44F, 0});
  const std::array<std::pair<std::string, float>, 2> sides{{{".L", 1}, {".R", -1}}};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const auto& [suffix, x] = sides[i];
    BipedJoints::Side& side = joints.sides[i];
    side.upper_arm = puppet.joint("upperarm" + suffix, joints.chest, {0.25F * x, 1.3F, 0});
    side.forearm = puppet.joint("forearm" + suffix, side.upper_arm, {0.28F * x, 1.05F, 0});
    side.hand = puppet.joint("hand" + suffix, side.forearm, {0.3F * x, 0.82F, 0});
  }
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const auto& [suffix, x] = sides[i];
    BipedJoints::Side& side = joints.sides[i];
    side.thigh = puppet.joint("thigh" + suffix, joints.hips, {0.11F * x, 0.86F, 0});
    side.shin = puppet.joint("shin" + suffix, side.thigh, {0.11F * x, 0.48F, 0.04F});
    side.foot = puppet.joint("foot" + suffix, side.shin, {0.11F * x, 0.09F, 0});
  }
  return joints;
}

void add_biped_body(Puppet& puppet, const BipedJoints& j) {
  Piece& body = puppet.piece("body");
  body.tube({{{0, 0.74F, 0}, {0.235F, 0.175F}, j.hips},
             {{0, 0.9F, 0}, {0.2F, 0.15F}, j.hips},
             {{0, 0.99F, 0}, {0.18F, 0.135F}, j.hips, j.spine},
             {{0, 1.14F, 0}, {0.21F, 0.155F}, j.spine, j.chest},
             {{0, 1.29F, 0}, {0.23F, 0.15F}, j.chest},
             {{0, 1.38F, 0}, {0.13F, 0.1F}, j.chest}},
            cloth, 12);
  body.tube({{{0, 0.93F, 0}, {0.205F, 0.158F}, j.hips}, {{0, 1, 0}, {0.192F, 0.148F}, j.hips, j.spine}},
            leather, 12);
  body.box({0, 0.965F, 0.155F}, {0.08F, 0.075F, 0.02F}, j.hips, gold);
  body.tube({{{0, 1.35F, 0}, Vec2(0.07F), j.chest}, {{0, 1.46F, 0}, Vec2(0.07F), j.head}}, skin);
  body.ball({0, 1.6F, 0.01F}, {0.185F, 0.19F, 0.185F}, j.head, skin, 12);
  body.ball({0, 1.565F, 0.195F}, {0.032F, 0.032F, 0.04F}, j.head, {Colour{0xe5a37c}}, 6);
  for (const BipedJoints::Side& side : j.sides) {
    const auto at = [&](Joint joint) { return puppet.places[joint]; };
    body.ball({at(side.thigh).x * 0.66F, 1.615F, 0.168F}, {0.026F, 0.038F, 0.02F}, j.head, ink, 6);
    body.ball(at(side.upper_arm), Vec3(0.095F), side.upper_arm, cloth);
    body.tube({{at(side.upper_arm), Vec2(0.078F), side.upper_arm},
               {at(side.forearm) + up * 0.07F, Vec2(0.068F), side.upper_arm},
               {at(side.forearm), Vec2(0.07F), side.upper_arm, side.forearm},
               {at(side.forearm) - up * 0.07F, Vec2(0.064F), side.forearm},
               {at(side.hand) + up * 0.02F, Vec2(0.06F), side.forearm}},
              dark_cloth);
    body.ball(at(side.hand) - up * 0.04F, {0.066F, 0.078F, 0.072F}, side.hand, skin);
    body.tube({{at(side.thigh), Vec2(0.1F), j.hips, side.thigh},
               {at(side.shin) + up * 0.09F, Vec2(0.084F), side.thigh},
               {at(side.shin), Vec2(0.084F), side.thigh, side.shin},
               {at(side.shin) - up * 0.14F, Vec2(0.07F), side.shin}},
              trousers);
    body.tube({{at(side.shin) - up * 0.11F, Vec2(0.09F), side.shin},
               {at(side.foot) + up * 0.08F, Vec2(0.074F), side.shin},
               {at(side.foot) - up * 0.02F, Vec2(0.074F), side.foot}},
              leather);
    const auto toward = [&](float z, Vec2 radii) {
      return Ring{{at(side.foot).x, radii.y, z}, radii, side.foot};
    };
    body.tube({toward(-0.09F, {0.05F, 0.045F}), toward(-0.04F, {0.08F, 0.065F}),
               toward(0.12F, {0.085F, 0.055F}), toward(0.2F, {0.05F, 0.035F})},
              leather);
  }
}

void add_headgear(Puppet& puppet, Joint head) {
  const auto level = [&](float y, float radius, float z = 0) { return Ring{{0, y, z}, Vec2(radius), head}; };
  Piece& hair = puppet.piece("hair");
  hair.ball({0, 1.66F, -0.035F}, {0.2F, 0.165F, 0.2F}, head, {Colour{0x5a3722}}, 12);
  hair.ball({0.04F, 1.745F, 0.11F}, {0.12F, 0.06F, 0.08F}, head, {Colour{0x5a3722}});

  Piece& helmet = puppet.piece("helmet");
  helmet.tube({level(1.66F, 0.265F), level(1.69F, 0.2F), level(1.76F, 0.17F), level(1.82F, 0.1F),
               level(1.85F, 0.02F)},
              steel, 12);
  helmet.ball({0, 1.6F, -0.045F}, {0.195F, 0.14F, 0.17F}, head, {Colour{0x8a929e}});
  helmet.ball({0, 1.87F, -0.04F}, {0.03F, 0.075F, 0.15F}, head, cloth);

  Piece& hood = puppet.piece("hood");
  hood.ball({0, 1.615F, -0.055F}, {0.22F, 0.225F, 0.215F}, head, dark_cloth, 12);
  hood.tube({level(1.72F, 0.12F, -0.14F), level(1.72F, 0.06F, -0.27F), level(1.64F, 0.01F, -0.36F)},
            dark_cloth);
  hood.ball({0, 1.49F, 0.05F}, {0.17F, 0.075F, 0.17F}, head, ink);

  Piece& hat = puppet.piece("hat");
  hat.tube({level(1.7F, 0.34F), level(1.725F, 0.33F)}, ink, 12);
  hat.tube({level(1.72F, 0.18F), level(1.9F, 0.15F), level(1.92F, 0.13F)}, ink, 12);
  hat.tube({level(1.725F, 0.186F), level(1.775F, 0.178F)}, cloth, 12);
  hat.ball({0, 1.46F, 0.11F}, {0.12F, 0.12F, 0.1F}, head, linen);

  Piece& cap = puppet.piece("cap");
  cap.tube({level(1.67F, 0.195F, -0.01F), level(1.75F, 0.175F, -0.02F), level(1.83F, 0.1F, -0.05F),
            level(1.87F, 0.03F, -0.11F)},
           cloth, 12);
  cap.ball({0, 1.88F, -0.14F}, Vec3(0.055F), head, linen);
}

void add_outfits(Puppet& puppet, const BipedJoints& j) {
  const auto& [left, right] = j.sides;
  Piece& robe = puppet.piece("robe");
  for (const BipedJoints::Side& side : j.sides) {
    const float x = puppet.places[side.thigh].x;
    robe.tube({{{x * 0.6F, 0.88F, 0}, {0.14F, 0.155F}, j.hips},
               {{x, 0.52F, 0.02F}, {0.15F, 0.17F}, side.thigh},
               {{x * 1.1F, 0.24F, 0}, {0.165F, 0.19F}, side.thigh, side.shin}},
              cloth);
  }
  for (const float x : {-0.075F, 0.075F}) robe.box({x, 1.16F, 0.152F}, {0.06F, 0.36F, 0.02F}, j.chest, gold);

  Piece& apron = puppet.piece("apron");
  apron.box({0, 0.79F, 0.175F}, {0.27F, 0.3F, 0.02F}, j.hips, linen, {-10, 0, 0});
  apron.box({0, 1.12F, 0.15F}, {0.2F, 0.22F, 0.025F}, j.spine, linen, {5, 0, 0});

  puppet.piece("cape").tube({{{0, 1.37F, -0.1F}, {0.17F, 0.04F}, j.chest},
                             {{0, 1.15F, -0.19F}, {0.26F, 0.03F}, j.chest},
                             {{0, 0.62F, -0.28F}, {0.3F, 0.02F}, j.spine}},
                            dark_cloth);

  const Vec3 grip = puppet.places[right.hand] - up * 0.04F;
  const auto ahead = [&](float z, Vec2 radii) { return Ring{grip + Vec3(0, 0, z), radii, right.hand}; };
  Piece& sword = puppet.piece("sword");
  sword.tube({ahead(0.1F, {0.014F, 0.045F}), ahead(0.62F, {0.014F, 0.045F}), ahead(0.73F, Vec2(0.003F))},
             steel, 4);
  sword.box(grip + Vec3(0, 0, 0.095F), {0.04F, 0.2F, 0.035F}, right.hand, gold);
  sword.ball(grip - Vec3(0, 0, 0.1F), Vec3(0.032F), right.hand, gold, 6);

  Piece& shield = puppet.piece("shield");
  const Vec3 strap = puppet.places[left.forearm] + Vec3(0.08F, -0.13F, 0);
  shield.tube({{strap, Vec2(0.23F), left.forearm}, {strap + Vec3(0.03F, 0, 0), Vec2(0.23F), left.forearm}},
              steel, 12);
  shield.ball(strap + Vec3(0.03F, 0, 0), {0.035F, 0.19F, 0.19F}, left.forearm, cloth, 12);

  Piece& staff = puppet.piece("staff");
  staff.tube({ahead(-0.3F, Vec2(0.02F)), ahead(0.55F, Vec2(0.022F))}, leather, 6);
  staff.ball(grip + Vec3(0, 0, 0.6F), Vec3(0.07F), right.hand, gold);
}

void add_field_kit(Puppet& puppet, const BipedJoints& j) {
  const auto level = [&](float y, float radius) { return Ring{{0, y, -0.01F}, Vec2(radius), j.head}; };
  puppet.piece("helmet").tube(
      {level(1.65F, 0.225F), level(1.72F, 0.21F), level(1.8F, 0.15F), level(1.84F, 0.03F)}, dark_cloth, 12);
  Piece& beret = puppet.piece("beret");
  beret.ball({0, 1.64F, -0.04F}, {0.192F, 0.15F, 0.185F}, j.head, ink, 12);
  beret.ball({0.04F, 1.76F, 0}, {0.23F, 0.075F, 0.21F}, j.head, {Colour{0xb3262b}}, 12);

  Piece& kit = puppet.piece("kit");
  kit.box({0, 1.17F, -0.22F}, {0.32F, 0.36F, 0.17F}, j.chest, dark_cloth);
  const auto ahead = [&](float z, float radius) { return Ring{{-0.09F, 1.2F, z}, Vec2(radius), j.chest}; };
  kit.box({-0.09F, 1.17F, 0.32F}, {0.06F, 0.11F, 0.44F}, j.chest, ink);
  kit.box({-0.09F, 1.07F, 0.42F}, {0.04F, 0.16F, 0.07F}, j.chest, ink, {-12, 0, 0});
  kit.tube({ahead(0.54F, 0.036F), ahead(0.72F, 0.034F)}, leather, 6);
  kit.tube({ahead(0.72F, 0.018F), ahead(0.95F, 0.018F)}, ink, 6);
}

}  // namespace

Puppet make_soldier() {
  Puppet puppet;
  const BipedJoints joints = add_biped_joints(puppet);
  add_biped_body(puppet, joints);
  add_field_kit(puppet, joints);
  add_soldier_clips(puppet, joints);
  return puppet;
}

Puppet make_biped() {
  Puppet puppet;
  const BipedJoints joints = add_biped_joints(puppet);
  add_biped_body(puppet, joints);
  add_headgear(puppet, joints.head);
  add_outfits(puppet, joints);
  add_biped_clips(puppet, joints);
  return puppet;
}

}  // namespace skulk
