#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class Walking : public LevelFixture {
 protected:
  void open_route(std::string_view mode, std::string_view extra = "") {
    open(fmt::format(
        R"(<route id="r" mode="{}"><point position="0 0 0"/><point position="6 0 0" wait="2"/><point position="6 0 6"/></route>
        <agent id="a" archetype="guard" position="0 0 -2" route="r"/>{})",
        mode, extra));
  }
  [[nodiscard]] std::string points_reached() const {
    std::string numbers;
    for (const std::string& event : events) {
      if (event.starts_with("reached point ")) numbers += event[14];
    }
    return numbers;
  }
};

TEST_F(Walking, APatrolFailsWhenAnotherBesideItTakesTheRouteAway) {
  files.write_tree(R"x(<Sequence><ParallelAll max_failures="2"><FollowRoute/>
    <Delay delay_msec="5500"><FollowRoute route="other"/></Delay></ParallelAll></Sequence>)x");
  open_route(
      "loop",
      R"(<route id="other" mode="once"><point position="-9 0 9"/><point position="-9 0 12"/></route>)");
  play_for(20);
  EXPECT_THAT(events, Contains("reached point 2 of r"));
  EXPECT_THAT(events, Contains("reached point 2 of other"));
}

TEST_F(Walking, ALoopStartsAgain) {
  open_route("loop");
  play_for(40);
  EXPECT_THAT(points_reached(), testing::StartsWith("1231231"));
}
TEST_F(Walking, PingPongTurnsBack) {
  open_route("ping-pong");
  play_for(40);
  EXPECT_THAT(points_reached(), testing::StartsWith("1232123"));
}

TEST_F(Walking, OnceStopsAtTheEnd) {
  open_route("once");
  play_for(40);
  EXPECT_EQ(points_reached(), "123");
  EXPECT_THAT(body_of("a").position, IsNear(Vec3(6, 0, 6), 0.1));
}

TEST_F(Walking, APointsWaitIsKept) {
  open_route("once");
  int steps_there = 0;
  for (int i = 0; i < 600; ++i) {
    play_for(step_seconds);
    steps_there += ground_distance(body_of("a").position, {6, 0, 0}) < 0.06F ? 1 : 0;
  }
  EXPECT_NEAR(seconds_in(steps_there), 2.2, 0.25);
}

TEST_F(Walking, SpeedAccelerationAndTurnRateAreNeverExceeded) {
  open_route("loop", R"(<box id="wall" position="3 1 0" size="1 2 4"/>)");
  play_for(0);
  float fastest = 0;
  for (int i = 0; i < 1500; ++i) {
    const Body before = body_of("a");
    play().skip(1);
    const Body& after = body_of("a");
    fastest = std::max(fastest, ground_distance(before.position, after.position) / step_seconds);
    ASSERT_LE(std::abs(after.speed - before.speed), 8 * step_seconds + 1e-4);
    ASSERT_LE(std::abs(wrap_degrees(after.yaw - before.yaw)), 360 * step_seconds + 1e-3);
    ASSERT_FALSE(std::abs(after.position.x - 3) < 0.6F && std::abs(after.position.z) < 2.1F) << "in the wall";
  }
  EXPECT_NEAR(fastest, 2, 0.01);
}

TEST_F(Walking, APointWithNoPathIsPassedOver) {
  open_route("loop", R"(<box id="wall" position="0 1 3" size="40 2 1"/>)");
  play_for(20);
  EXPECT_THAT(events, Contains("found no path to point 3 of r"));
  EXPECT_THAT(points_reached(), testing::StartsWith("1212"));
}

TEST_F(Walking, AnInterruptedPatrolResumesAtItsNextPoint) {
  files.write_tree(
      R"(<ReactiveFallback><ScriptCondition code="time() > 2 &amp;&amp; time() &lt; 4"/><FollowRoute/></ReactiveFallback>)");
  open_route("once");
  play_for(3.5);
  EXPECT_EQ(body_of("a").speed, 0);
  play_for(15);
  EXPECT_EQ(points_reached(), "123");
}

TEST_F(Walking, MoveToFollowsATargetThatMoves) {
  files.write_tree(R"(<MoveTo target="hero" within="1" pace="2"/>)");
  open_route("once", R"(<player id="hero" position="-5 0 0" route="r"/>)");
  play_for(15);
  EXPECT_THAT(body_of("hero").position, IsNear(Vec3(6, 0, 6), 0.1));
  EXPECT_NEAR(ground_distance(body_of("a").position, body_of("hero").position), 1, 0.2);
}

TEST_F(Walking, LookAroundTurnsBothWaysAndBack) {
  files.write_tree(R"(<Sequence><LookAround seconds="2" angle="45"/><Sleep msec="9000"/></Sequence>)");
  open_route("once");
  Bounds yaws;
  for (int i = 0; i < 180; ++i) {
    play_for(step_seconds);
    yaws.add(Vec3(body_of("a").yaw));
  }
  EXPECT_NEAR(yaws.min.x, -45, 1);
  EXPECT_NEAR(yaws.max.x, 45, 1);
  EXPECT_NEAR(body_of("a").yaw, 0, 1);
}

}  // namespace
}  // namespace skulk
