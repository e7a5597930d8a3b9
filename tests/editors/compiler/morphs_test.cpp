#include "tests/support/animation_fixture.h"

namespace skulk {
namespace {

/// The corner on the head rests at (0, 2, 0). `grin` takes the left smile from 0 to 1, and the right from 0.5
/// to 0.
class Morphs : public AnimationFixture {
 protected:
  Morphs() {
    figure.targets = {{"smile_L", {1, 0, 0}}, {"smile_R", {0, 0, 2}, 0.25F}};
    figure.turn("grin", "hips", 1, {{}, {}}).turn("turn", "hips", 1, {{0, 90, 0}, {0, 90, 0}});
    figure.weights["grin"] = {0, 0.5F, 1, 0};
  }

  Vec3 head_corner() {
    const std::span<const Mat4> joints = poser.pose(def(), animator);
    return skinned_surfaces(*character, joints, "", {}, poser.morph_weights()).at(0).mesh->positions.at(1);
  }
};

TEST_F(Morphs, FollowTheirKeys) {
  load(R"(<clip id="grin"/>)", R"(play="grin")");
  pass(0.4F);
  EXPECT_THAT(head_corner(), IsNear(Vec3(0.4F, 2, 0.6F), 1e-4F));
}

TEST_F(Morphs, KeepTheirDefaultsWithoutKeysAndApplyBeforeTheSkin) {
  load(R"(<clip id="turn"/>)", R"(play="turn")");
  EXPECT_THAT(head_corner(), IsNear(Vec3(0.5F, 2, 0), 1e-4F));
}

TEST_F(Morphs, AreTrimmedMirroredAndBlended) {
  load(R"(<parameter id="p" value="0.5"/><clip id="a" take="grin" start="0.8" end="0.8" hold="1"/>
          <clip id="b" take="grin" mirror="true" end="0" hold="1"/>
          <blend id="mix" x="p"><sample clip="a"/><sample clip="b" x="1"/></blend>)",
       R"(play="mix")");
  // Half of (0.8, 0.1), and half of (0.5, 0).
  EXPECT_THAT(head_corner(), IsNear(Vec3(0.65F, 2, 0.1F), 1e-4F));
}

TEST_F(Morphs, PlayOnALayerThatIsMaskedToOneOfThem) {
  load(
      R"(<clip id="turn"/><clip id="grin" layer="face"/><layer id="face" play="grin"><mask joint="smile_L"/></layer>)",
      R"(play="turn")");
  pass(0.6F);
  // (0.6, 0, 0.5), turned by a right angle.
  EXPECT_THAT(head_corner(), IsNear(Vec3(0.5F, 2, -0.6F), 1e-4F));
}

}  // namespace
}  // namespace skulk
