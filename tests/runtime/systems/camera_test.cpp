#include "tests/support/swept_level.h"

namespace skulk {
namespace {

class Cameras : public SweptLevel {
 protected:
  static std::string zone(const char* id, float from, float to) {
    return fmt::format(
        R"(<zone id="{0}"><point position="{1} 0 -5"/><point position="{2} 0 -5"/><point position="{2} 0 5"/><point position="{1} 0 5"/></zone>)",
        id, from, to);
  }
};

TEST_F(Cameras, TheHighestPriorityAmongTheZonesThatHoldThePlayerFilms) {
  start(zone("wide", 2, 14) + zone("narrow", 6, 10) +
        R"(<player id="p"/><top-camera id="all"/><fixed-camera id="unused" priority="9"/>
    <fixed-camera id="a" zone="narrow" priority="1"/><side-camera id="b" zone="wide"/>)");
  std::vector<std::string> seen;
  steer({1, 0, 0});
  while (feet().x < 16) {
    step();
    if (seen.empty() || seen.back() != ask("camera()")) seen.push_back(ask("camera()"));
  }
  EXPECT_THAT(seen, ElementsAre("all", "b", "a", "b", "all"));
}

TEST_F(Cameras, ABlendFollowsItsCurveAndAnInterruptedOneDoesNotJump) {
  start(zone("z", 1, 14) + R"(<player id="p"/><fixed-camera id="a" position="0 5 0" everywhere="true"/>
    <fixed-camera id="b" position="10 5 0" zone="z" blend="2" curve="0=0 0.5=0.8 1=1" field_of_view="30"/>)");
  steer({1, 0, 0});
  ASSERT_TRUE(run_until("camera() == 'b'", 2));
  steer({});
  run(1 - step_seconds);
  EXPECT_NEAR(shot().eye.x, 8, 0.01);
  EXPECT_NEAR(shot().field_of_view, 34, 0.01);
  steer({-1, 0, 0});
  for (int each = 0; each < 20; ++each) {
    const Vec3 last = shot().eye;
    step();
    ASSERT_THAT(shot().eye, IsNear(last, 0.25F));
  }
  EXPECT_EQ(ask("camera()"), "a");
  expect_a_copy_to_carry_on();
  EXPECT_EQ(shot().eye, Vec3(0, 5, 0));
}

TEST_F(Cameras, AnOrbitFollowsItsCurvesComesInsideWallsAndBacksOutSlowly) {
  start(
      R"(<player id="p"/><orbit-camera id="o" distance="0=2 1=10" height="0=1 1=3" shoulder="1" lag="0"/><box id="wall" position="-3 3 0" size="1 6 4"/>)");
  const auto look = [&](float yaw, float pitch) {
    world->apply({.kind = WorldCommand::Kind::look, .position = {yaw, pitch, 0}});
    step();
  };
  look(0, 0.25F);
  EXPECT_THAT(shot().eye, IsNear(Vec3(-1, 1.5F, -4), 0.02F));
  look(90, 1);
  EXPECT_NEAR(shot().eye.x, -2.24F, 0.03);
  look(0, 1);
  EXPECT_GT(shot().eye.z, -3);
  run(3);
  EXPECT_THAT(shot().eye, IsNear(Vec3(-1, 3, -10), 0.02F));
}

TEST_F(Cameras, ASideCameraKeepsToItsPlaneAndFollowsTheShadowAsFarAsTheBodyStaysInFrame) {
  start(
      R"(<player id="p"/><side-camera id="s" position="0 3 12" rotation="0 180 0" lag="0" blur="0.5"/><light id="lamp" position="0 1 6"/>
    <shadow-wall id="w" light="lamp" height="20"><point position="-30 -9 -6"/><point position="30 -9 -6"/></shadow-wall>)");
  put("p", {1, 0, 0});
  run(0.1);
  EXPECT_THAT(shot().eye, IsNear(Vec3(2, 0.22F, 12), 0.02F));
  EXPECT_NEAR(shot().target.z, -6, 0.01);
  EXPECT_EQ(shot().blur, 0.5F);
  put("p", {10, 0, 0});
  run(0.1);
  EXPECT_GT(shot().eye.x, 12);
  EXPECT_LT(glm::degrees(std::atan2(shot().eye.x - 10, 12.0F)), 25);
}

TEST_F(Cameras, ARailThatTimeDrivesPassesThroughItsKeys) {
  start(
      R"(<marker id="m" position="0 0 -9"/><marker id="n" position="9 0 0"/><rail id="r" everywhere="true" seconds="4" target="m"><point position="0 5 0"/><point position="8 5 0"/>
    <key at="1" field_of_view="30"/><key at="2" roll="20" target="n"/><key at="3" field_of_view="70"/></rail>)");
  run(1);
  EXPECT_NEAR(shot().field_of_view, 30, 0.1);
  EXPECT_NEAR(shot().roll, 10, 0.3);
  run(1);
  EXPECT_THAT(shot().eye, IsNear(Vec3(4, 5, 0), 0.05F));
  EXPECT_THAT(shot().target, IsNear(Vec3(9, 0, 0), 0.05F));
  EXPECT_NEAR(shot().field_of_view, 50, 0.6);
  run(5);
  EXPECT_THAT(shot().eye, IsNear(Vec3(8, 5, 0), 0.001F));
}

TEST_F(Cameras, ARailThatThePlayerDrivesWaitsForItsMarginAndLooksAtThePlayer) {
  start(
      R"(<player id="p"/><rail id="r" everywhere="true" driver="player" margin="2"><point position="-15 4 6"/><point position="15 4 6"/></rail>)");
  step();
  steer({1, 0, 0});
  ASSERT_TRUE(run_until("'p'.x > 1.8", 2));
  EXPECT_NEAR(shot().eye.x, 0, 0.01);
  run(1);
  EXPECT_NEAR(shot().eye.x, feet().x - 2, 0.01);
  EXPECT_THAT(shot().target, IsNear(feet() + up * 1.2F, 0.001F));
}

TEST_F(Cameras, AShakeStaysWithinItsAmountAndDiesAway) {
  start(R"(<player id="p"/><fixed-camera id="a" position="0 5 0" everywhere="true"/>)");
  ask("shake(0.5, 1)");
  float furthest = 0;
  for (int each = 0; each < 60; ++each) {
    step();
    furthest = std::max(furthest, std::abs(shot().eye.x));
  }
  EXPECT_THAT(furthest, AllOf(testing::Gt(0.3F), testing::Le(0.5F)));
  EXPECT_EQ(shot().eye, Vec3(0, 5, 0));
}

}  // namespace
}  // namespace skulk
