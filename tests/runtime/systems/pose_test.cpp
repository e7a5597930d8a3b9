#include <gtest/gtest.h>

#include "tests/support/animation_fixture.h"

namespace skulk {
namespace {

/// Each of 'a', 'b' and 'c' holds the hips a metre along X, Y or Z.
class Posing : public AnimationFixture {
 protected:
  Posing() {
    figure.move("a", "hips", 1, {{1, 0, 0}, {1, 0, 0}})
        .move("b", "hips", 1, {{0, 1, 0}, {0, 1, 0}})
        .move("c", "hips", 1, {{0, 0, 1}, {0, 0, 1}});
    figure.turn("bow", "spine", 1, {{90, 0, 0}})
        .turn("bow", "thigh.L", 1, {{90, 0, 0}})
        .turn("bow", "forearm.L", 1, {{0, 0, 90}});
  }

  Vec3 hips_moved() { return joint("hips") - up; }
};

TEST_F(Posing, StepAndCubicKeysKeepTheirShape) {
  figure.key("step", "hips", Track::Channel::translation, {0.25F, 0.5F, 1},
             {{1, 0, 0, 0}, {2, 0, 0, 0}, {3, 0, 0, 0}}, Track::Interpolation::step);
  // It leaves 0 at 2 m/s, and is at rest at 1 after 2 s.
  figure.key("cubic", "hips", Track::Channel::translation, {0, 2},
             {{}, {}, {2, 0, 0, 0}, {}, {1, 0, 0, 0}, {}}, Track::Interpolation::cubic);
  load(R"(<clip id="step"/><clip id="cubic" fade="0"/>)", R"(play="step")");
  EXPECT_FLOAT_EQ(joint("hips").x, 1);
  pass(0.499F);
  EXPECT_FLOAT_EQ(joint("hips").x, 1);
  pass(0.002F);
  EXPECT_FLOAT_EQ(joint("hips").x, 2);

  rest_on("cubic");
  pass(0.6F);
  // At t = 0.3: 3t² - 2t³ + 2 × 2 × t(1 - t)².
  EXPECT_NEAR(joint("hips").x, 0.216F + 0.588F, 0.002F);
}

TEST_F(Posing, AWideTurnBetweenTwoKeysIsSteady) {
  figure.turn("sweep", "upperarm.L", 1, {{0, 0, 0}, {0, 0, 150}});
  load(R"(<clip id="sweep"/>)", R"(play="sweep")");
  pass(0.2F);
  EXPECT_THAT(joint("hand.L"), IsNear(Vec3(0.866F, 2, 0), 0.003F));
}

TEST_F(Posing, ABlendMixesThreeClipsByTwoParameters) {
  load(R"(<parameter id="x" value="1"/><parameter id="y" value="2"/><clip id="a"/><clip id="b"/><clip id="c"/>
          <blend id="mix" x="x" y="y"><sample clip="a"/><sample clip="b" x="4"/><sample clip="c" y="4"/></blend>)",
       R"(play="mix")");
  EXPECT_THAT(hips_moved(), IsNear(Vec3(0.25F, 0.25F, 0.5F), 1e-5F));
}

TEST_F(Posing, EachCurveGivesItsShareAQuarterOfTheWayThroughAFade) {
  for (const auto& [curve, share] : {std::pair{"linear", 0.25F},
                                     {"smooth", 0.15625F},
                                     {"ease-in", 0.0625F},
                                     {"ease-out", 0.4375F},
                                     {"inertial", 0.15625F}}) {
    load(fmt::format(R"(<clip id="a"/><clip id="b" fade="0.4" curve="{}"/>)", curve), R"(play="a")");
    pass(0);
    rest_on("b");
    pass(0.1F);
    EXPECT_THAT(hips_moved(), IsNear(Vec3(1 - share, share, 0), 1e-5F)) << curve;
  }
}

TEST_F(Posing, AnInterruptedFadeKeepsItsPlaceAndItsVelocity) {
  load(R"(<clip id="a"/><clip id="b" fade="1" curve="linear"/><clip id="c" fade="1"/>)", R"(play="a")");
  pass(0);
  rest_on("b");
  pass(0.5F);
  rest_on("c");
  pass(0);
  EXPECT_THAT(hips_moved(), IsNear(Vec3(0.5F, 0.5F, 0), 1e-5F));
  pass(0.001F);
  EXPECT_THAT((hips_moved() - Vec3(0.5F, 0.5F, 0)) / 0.001F, IsNear(Vec3(-1, 1, 0), 0.02F));
  pass(1);
  EXPECT_THAT(hips_moved(), IsNear(Vec3(0, 0, 1), 1e-5F));
  EXPECT_EQ(animator.inertialization_count, 0U);
}

TEST_F(Posing, NothingSnapsWhenEveryStepInterrupts) {
  load(R"(<clip id="a" fade="0.5"/><clip id="b" fade="0.5"/><clip id="bow" fade="0.5"/>)", R"(play="a")");
  pass(0);
  Random random{1};
  for (int step = 0; step < 600; ++step) {
    const Vec3 before = joint("hand.L");
    rest_on(std::array{"a", "b", "bow"}[random.below(3)]);
    pass(0);
    ASSERT_THAT(joint("hand.L"), IsNear(before, 1e-3F)) << step;
    pass(step_seconds);
    // The poses are up to 2 m apart.
    ASSERT_THAT(joint("hand.L"), IsNear(before, 0.45F)) << step;
  }
}

TEST_F(Posing, AMaskCoversAJointAndAllBelowItDownToTheNextMask) {
  load(R"(<parameter id="p" value="1"/><clip id="bow" layer="top"/>
          <layer id="top" play="bow" parameter="p"><mask joint="spine"/><mask joint="forearm.L" weight="0.5"/></layer>)");
  EXPECT_THAT(joint("foot.L"), IsNear(Vec3(0), 1e-5F));
  EXPECT_THAT(joint("head"), IsNear(Vec3(0, 1.5F, 0.5F), 1e-5F));
  // The elbow is bent 45° up, and the bow turns up into forward.
  EXPECT_THAT(joint("hand.L"), IsNear(Vec3(0.8536F, 1.5F, 0.3536F), 1e-4F));
  animator.parameters[0] = 0.5F;
  EXPECT_THAT(joint("head"), IsNear(Vec3(0, 1.8536F, 0.3536F), 1e-4F));
}

TEST_F(Posing, AnAdditiveLayerAddsHowItsClipDiffersFromItsReference) {
  figure.turn("nod", "spine", 1, {{20, 0, 0}, {-40, 0, 0}}).move("nod", "hips", 1, {{5, 0, 0}, {5, 2, 0}});
  const auto members =
      R"(<clip id="bow"/><clip id="a"/><clip id="nod" layer="extra"/><layer id="extra" additive="true" play="nod" weight="0.5" {}/>)";
  load(fmt::format(fmt::runtime(members), ""), R"(play="bow")");
  pass(1);
  // Half of -60° onto 90°, and half of 2 m.
  EXPECT_THAT(joint("head"), IsNear(Vec3(0, 2.5F + 0.25F, 0.433F), 1e-3F));

  load(fmt::format(fmt::runtime(members), R"(reference="a")"), R"(play="bow")");
  EXPECT_THAT(hips_moved(), IsNear(Vec3(2, 0, 0), 1e-5F));
}

TEST_F(Posing, RootMotionCarriesOnAcrossALoopAndLeavesThePose) {
  figure.move("stride", "hips", 1, {{0, 0, 0}, {0, 0.2F, 0.5F}, {0, 0, 2}});
  load(R"(<clip id="stride" loop="true" root_motion="travel"/>)", R"(play="stride" scale="2")");
  pass(0.75F);
  EXPECT_NEAR(animator.travel.offset.y, 2 * 1.25F, 1e-4F);
  pass(0.5F);
  EXPECT_NEAR(animator.travel.offset.y, 2 * (0.75F + 0.25F), 1e-4F);
  EXPECT_THAT(joint("hips"), IsNear(Vec3(0, 2.2F, 0), 1e-4F));
  pass(3);
  EXPECT_NEAR(animator.travel.offset.y, 2 * 6, 1e-3F);

  load(R"(<clip id="stride" loop="true" root_motion="in-place"/>)", R"(play="stride")");
  pass(0.5F);
  EXPECT_EQ(animator.travel.offset, Vec2(0));
  EXPECT_THAT(joint("hips"), IsNear(Vec3(0, 1.2F, -0.5F), 1e-4F));
}

TEST_F(Posing, RootMotionThatTurnsGoesRoundASquare) {
  figure.move("corner", "hips", 1, {{0, 0, 0}, {0, 0, 1}}).turn("corner", "hips", 1, {{0, 0, 0}, {0, 90, 0}});
  load(R"(<clip id="corner" loop="true" root_motion="travel-and-turn"/>)", R"(play="corner")");
  for (int step = 0; step < 5; ++step) pass(0.5F);
  // A metre along Z, one along X, and half of one back.
  EXPECT_LT(glm::distance(travel.offset, Vec2(1, 0.5F)), 1e-3F);
  EXPECT_NEAR(travel.yaw, 225, 0.1F);
  EXPECT_THAT(joint("hand.L"), IsNear(Vec3(1, 1.5F, 0), 0.003F));
}

TEST_F(Posing, ALegBendsToReachAndStopsAtItsLength) {
  load(R"(<leg joint="foot.L"/>)");
  std::vector<Mat4> pose = def().skeleton.model_of(def().skeleton.rest);
  reach_with(def().skeleton, def().legs[0].limb(), {0, 0.4F, 0}, pose);
  // Two 3-4-5 triangles.
  EXPECT_THAT(origin_of(pose[2]), IsNear(Vec3(0, 0.7F, 0.4F), 1e-4F));
  EXPECT_THAT(origin_of(pose[3]), IsNear(Vec3(0, 0.4F, 0), 1e-4F));
  EXPECT_THAT(Vec3(pose[3][2]), IsNear(Vec3(0, 0, 1), 1e-4F));
  reach_with(def().skeleton, def().legs[0].limb(), {3, 1, 4}, pose);
  EXPECT_THAT(origin_of(pose[3]), IsNear(Vec3(0.6F, 1, 0.8F), 1e-3F));
}

TEST_F(Posing, AFootRisesOntoAStepAndTheBodySinksToAHollow) {
  struct Flat final : Ground {
    explicit Flat(float height) : height(height) {}
    [[nodiscard]] std::optional<Spot> under(Vec2 /*place*/, float /*reach*/) const override {
      return Spot{height};
    }
    float height;
  };
  load(R"(<leg joint="foot.L"/>)");
  const Flat step(0.2F);
  EXPECT_THAT(joint("shin.L", &step), IsNear(Vec3(0, 0.6F, 0.3F), 1e-4F));
  EXPECT_FLOAT_EQ(joint("hips", &step).y, 1);
  const Flat hollow(-0.1F);
  EXPECT_FLOAT_EQ(joint("hips", &hollow).y, 0.9F);
  EXPECT_NEAR(joint("foot.L", &hollow).y, -0.1F, 1e-5F);
}

TEST_F(Posing, ALookIsSharedByItsJointsAndKeepsToItsLimitAndRate) {
  load(
      R"(<look joint="head" joints="2" sideways="60" rate="100"/><socket id="nose" joint="head" offset="0 0 1"/>)");
  animator.turn_gaze(def().look, Vec3(5, 2, 0), 0.3F);
  EXPECT_FLOAT_EQ(animator.gaze.angles.x, 30);
  animator.turn_gaze(def().look, Vec3(5, 2, 0), 5);
  EXPECT_THAT(origin_of(socket_in(def().sockets[0], poser.pose(def(), animator))),
              IsNear(Vec3(0.866F, 2, 0.5F), 1e-3F));
  EXPECT_THAT(joint("hand.L"), IsNear(Vec3(0.866F, 1.5F, -0.5F), 1e-3F));
  animator.turn_gaze(def().look, std::nullopt, 1);
  EXPECT_THAT(joint("hand.L"), IsNear(Vec3(1, 1.5F, 0), 1e-5F));
}

TEST_F(Posing, ASkinFollowsItsJointsByWeightsThatAreMadeToAddUp) {
  load(R"(<clip id="bow"/>)", R"(play="bow")");
  const std::vector<Vec3> corners =
      skinned_surfaces(*character, poser.pose(def(), animator), "", {}).at(0).mesh->positions;
  // The last is halfway between where it was and the hand at (0.5, 1.5, 0.5).
  EXPECT_THAT(corners, ElementsAre(IsNear(Vec3(0, 1, -1), 1e-5F), IsNear(Vec3(0, 1.5F, 0.5F), 1e-5F),
                                   IsNear(Vec3(0.75F, 1.5F, 0.25F), 1e-5F)));
}

}  // namespace
}  // namespace skulk
