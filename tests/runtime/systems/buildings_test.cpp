// Agents among storeys, doors, links and each other.

#include "tests/support/played_level.h"

namespace skulk {
namespace {

constexpr auto cell = R"(<wall id="cell" closed="true"><point position="-3 0 -3"/><point position="3 0 -3"/>
  <point position="3 0 3"/><point position="-3 0 3"/><doorway position="0 0 3"/></wall><door id="bars" position="0 0 3" bolted="true"/>)";
constexpr auto loft = R"(<box id="loft" position="0 2.7 0" size="14 0.2 14"/>
  <stairs id="flight" position="10 1.4 0" rotation="0 -90 0" size="2.4 2.8 6"/>)";

class Buildings : public PlayedLevel {
 protected:
  Buildings() {
    files.write("tables/archetypes.csv",
                "id,tree,speed,acceleration,senses,tags,opens_doors,avoidance_priority,radius\n"
                "actor,behaviours/guard.xml,2.5,,,,,,\nbeast,behaviours/guard.xml,3,,,,no,,\n"
                "horse,behaviours/guard.xml,14,3,,,,,\nboss,behaviours/guard.xml,2,,,,,5,\nogre,,1,,,,,,1.2\n"
                "statue,,0,,,folk,,,\nsentry,,0,,keen,,,,\nwalker,behaviours/patrol.xml,2,,,,,,\n");
    files.write("tables/senses.csv", "id,range,notices\nkeen,20,player+folk\n");
    files.write("behaviours/patrol.xml",
                R"(<root BTCPP_format="4"><BehaviorTree ID="T"><FollowRoute/></BehaviorTree></root>)");
  }

  /// Sets the key `result` to 1 if the node succeeds and to 2 if it fails.
  void try_once(std::string_view node) const {
    files.write_tree(fmt::format(
        R"(<Sequence><Script code="result := 0"/><Fallback><Sequence>{}<Script code="result := 1"/></Sequence>
      <Script code="result := 2"/></Fallback><Sleep msec="9000000"/></Sequence>)",
        node));
  }
  double result_within(double seconds) {
    run(0.2);
    run_until("result != 0", seconds);
    return number("result");
  }
};

TEST_F(Buildings, APlaceUnderACeilingBelongsToTheFloorBelow) {
  try_once(R"(<MoveTo target="-4 2.4 0"/>)");
  start(fmt::format(R"({}<agent id="a" archetype="actor" position="2 0 2"/>)", loft));
  EXPECT_EQ(result_within(5), 1);
  EXPECT_THAT(body("a").position, IsNear(Vec3(-4, 0, 0), 0.3));
}

TEST_F(Buildings, APlaceOnALedgeWithoutNavmeshIsNotReachedFromTheFloorBelow) {
  try_once(R"(<MoveTo target="0 3 0"/>)");
  start(
      R"(<box id="shelf" position="0 2.9 0" size="0.8 0.2 6"/><agent id="a" archetype="actor" position="5 0 0"/>)");
  EXPECT_EQ(result_within(8), 2);
}

TEST_F(Buildings, APlaceInsideAHillBelongsToItsTop) {
  try_once(R"(<MoveTo target="0 0 0"/>)");
  start(
      R"(<box id="hill" position="0 1.4 0" size="14 2.8 14"/><stairs id="flight" position="10 1.4 0" rotation="0 -90 0" size="2.4 2.8 6"/>
    <agent id="a" archetype="actor" position="16 0 0"/>)");
  EXPECT_EQ(result_within(15), 1);
  EXPECT_THAT(body("a").position, IsNear(Vec3(0, 2.8, 0), 0.3));
}

TEST_F(Buildings, ANearEnoughMoveWaitsAtALockedDoorAndSaysThatItsPathIsPartial) {
  try_once(R"(<MoveTo target="0 0 1.5" near_enough="true"/>)");
  start(fmt::format(R"({}<agent id="a" archetype="actor" position="9 0 15"/>)", cell));
  EXPECT_EQ(result_within(12), 1);
  EXPECT_TRUE(holds("path_partial()"));
  EXPECT_THAT(body("a").position, IsNear(Vec3(0, 0, 3.5), 0.5));
}

TEST_F(Buildings, AChaserComesInOnceTheDoorOpens) {
  files.write_tree(R"(<Chase target="0 0 1" within="0.3"/>)");
  start(fmt::format(R"({}<agent id="a" archetype="beast" position="0 0 12"/>)", cell));
  run(8);
  EXPECT_GT(body("a").position.z, 3);
  send("bars", "open");
  run(4);
  EXPECT_FALSE(holds("path_partial()"));
  EXPECT_THAT(body("a").position, IsNear(Vec3(0, 0, 1), 0.5));
}

TEST_F(Buildings, AHandReachesOntoATableButNotToItsMiddleNorThroughADoor) {
  try_once(R"(<Use target="cup"/>)");
  for (const auto& [place, expected] : {std::pair("9.7 0.9 0", 1), {"12 0.9 0", 2}, {"0 0 2.6", 2}}) {
    start(fmt::format(R"({}<box id="table" position="12 0.45 0" size="5 0.9 5"/><loot id="cup" position="{}"/>
      <agent id="a" archetype="actor" position="5 0 8"/>)",
                      cell, place));
    EXPECT_EQ(result_within(10), expected) << place;
  }
}

TEST_F(Buildings, RandomPointsAndSpawnsStayBehindALockedDoor) {
  start(fmt::format(
      R"({}<agent id="a" archetype="statue"/><spawner id="s" position="0 0 2" radius="8"><wave archetype="statue" count="20"/></spawner>)",
      cell));
  run(0.1);
  ASSERT_THAT(state().bodies, SizeIs(21));
  for (const Body& each : state().bodies) EXPECT_LT(each.position.z, 3);
  for (int round = 0; round < 40; ++round) EXPECT_LT(number("distance(random_point(), 'a')"), 4);
}

TEST_F(Buildings, ALeashIsAsLongUpAsItIsAlong) {
  files.write_tree(R"(<Chase target="0 2.8 0"/>)");
  start(fmt::format(
      R"({}<leash id="l" position="13.5 0 0" radius="5"/><agent id="a" archetype="beast" position="14 0 0" leash="l"/>)",
      loft));
  run(8);
  EXPECT_GT(body("a").position.y, 1.5);
  EXPECT_NEAR(glm::distance(body("a").position, Vec3(13.5, 0, 0)), 4.9, 0.11);
}

TEST_F(Buildings, ASlowLinkLosesToStairsAndAQuickOneWins) {
  try_once(R"(<MoveTo target="0 2.8 5"/>)");
  for (const auto& [seconds, signals] : {std::pair(40, 0), {1, 1}}) {
    start(fmt::format(
        R"({}<link id="hoist" seconds="{}"><point position="0 0 8"/><point position="0 2.8 6"/></link>
      <agent id="a" archetype="actor" position="0 0 10"/>)",
        loft, seconds));
    EXPECT_EQ(result_within(20), 1);
    EXPECT_EQ(count_of(EventKind::signal), signals);
  }
}

TEST_F(Buildings, TwoFilesShareALadderWithoutLandingInEachOther) {
  std::string agents;
  for (int each = 0; each < 12; ++each)
    agents += fmt::format(R"(<agent id="a{}" archetype="walker" position="{} {}" route="{}"/>)", each,
                          each - 6, each % 2 == 0 ? "0 11" : "2.8 3", each % 2 == 0 ? "up" : "down");
  start(
      R"(<box id="deck" position="0 1.4 0" size="14 2.8 14"/><link id="ladder" seconds="1"><point position="0 0 7.6"/><point position="0 2.8 6.4"/></link>
    <route id="up" mode="once"><point position="0 2.8 -4"/></route><route id="down" mode="once"><point position="0 0 17"/></route>)" +
      agents);
  for (Step left = steps_in(45); left > 0; --left) {
    step();
    for (const Body& one : state().bodies) {
      for (const Body* other = state().bodies.data(); other != &one && one.link == no_index; ++other) {
        if (other->link != no_index) continue;
        ASSERT_GT(glm::distance(one.position, other->position), 0.68) << "at step " << state().step;
      }
    }
  }
  EXPECT_EQ(count_of(EventKind::reach), 12);
}

TEST_F(Buildings, AWalkerGetsRoundARowOfStatues) {
  try_once(R"(<MoveTo target="8 0 0"/>)");
  for (const int count : {2, 3, 9}) {
    std::string row;
    for (int each = 0; each < count; ++each)
      row += fmt::format(R"(<agent id="s{}" archetype="statue" position="0 0 {}"/>)", each,
                         1.2 * (each - (count - 1) / 2.0));
    start(R"(<agent id="a" archetype="actor" position="-8 0 0"/>)" + row);
    EXPECT_EQ(result_within(16), 1) << count;
  }
}

TEST_F(Buildings, ABossBacksOutOfAPassageForNobody) {
  files.write_tree(R"(<FollowRoute/>)");
  // The other is deeper in, and is held up first.
  start(
      R"(<box id="left" position="0 1 -1.2" size="12 2 1"/><box id="right" position="0 1 1.2" size="12 2 1"/>
    <route id="east" mode="once"><point position="8 0 0"/></route><route id="west" mode="once"><point position="-8 0 0"/></route>
    <agent id="a" archetype="actor" position="-3 0 0" rotation="0 90 0" route="east"/>
    <agent id="b" archetype="boss" position="5 0 0" rotation="0 -90 0" route="west"/>)");
  float furthest = infinity;
  for (Step left = steps_in(20); left > 0; --left) {
    step();
    furthest = std::min(furthest, body("b").position.x);
    ASSERT_LT(body("b").position.x, furthest + 0.2F);
  }
  EXPECT_LT(furthest, -7);
}

TEST_F(Buildings, ChasersDoNotWedgeEachOtherInADoorway) {
  files.write_tree(R"(<Chase target="0 0 -14" within="6"/>)");
  Random random{5};
  for (int round = 0; round < 12; ++round) {
    std::string objects =
        fmt::format(R"(<wall id="w" thickness="2"><point position="-20 0 0"/><point position="20 0 0"/>
      <doorway position="{} 0 0" width="{}"/></wall>)",
                    random.between(-1, 1), random.between(1.2F, 1.7F));
    for (int each = 0; each < 6; ++each)
      objects += fmt::format(R"(<agent id="a{}" archetype="beast" position="{} 0 {}"/>)", each,
                             1.3 * each - 3.2, random.between(2, 4));
    start(objects);
    run(15);
    for (const Body& each : state().bodies) EXPECT_LT(each.position.z, -1) << "round " << round;
  }
}

TEST_F(Buildings, AFastWalkerBrakesInTime) {
  try_once(R"(<MoveTo target="60 0 0"/>)");
  start(
      R"(<box id="road" position="0 -0.25 0" size="200 0.5 10"/><agent id="a" archetype="horse" position="-80 0 0" rotation="0 90 0"/>)");
  run(25);
  EXPECT_THAT(body("a").position, IsNear(Vec3(60, 0, 0), 0.4));
}

TEST_F(Buildings, ASlowWalkerFarFromTheOriginKeepsItsSpeed) {
  try_once(R"(<MoveTo target="90005 0 90000" pace="0.04"/>)");
  files.write_level(
      R"(<box id="far" position="90000 -0.25 90000" size="20 0.5 20"/><agent id="a" archetype="actor" position="90000 0 90000" rotation="0 90 0"/>)");
  open();
  play_for(20);
  EXPECT_NEAR(body_of("a").position.x, 90002, 0.1);
}

TEST_F(Buildings, NeitherAPoleNorACrowdUpstairsHidesThePlayer) {
  start(fmt::format(
      R"({}<box id="pole" position="0 1.2 3" size="0.08 2.4 0.08"/><agent id="a" archetype="sentry"/><player id="p" position="0 0 9"/>
    <spawner id="party" position="0 2.8 3.5" radius="3"><wave archetype="statue" count="60"/></spawner>)",
      loft));
  run(1);
  const Percept* target = state().perceptions[0].target();
  ASSERT_NE(target, nullptr);
  EXPECT_EQ(target->agent, 1U);
}

TEST_F(Buildings, CheckNamesABodyThatIsTooLargeAndADoorwayThatIsClosed) {
  open(
      R"(<wall id="w"><point position="-5 0 5"/><point position="5 0 5"/><doorway position="-2 0 5" width="0.7"/><doorway position="2 0 5" width="1.2"/></wall>
    <agent id="a" archetype="ogre"/>)");
  EXPECT_THAT(problems(), AllOf(HasSubstr("'ogre' is 2.4 m wide"),
                                HasSubstr("doorway 1 of wall 'w': the navmesh does not lead through it"),
                                Not(HasSubstr("doorway 2"))));
}

}  // namespace
}  // namespace skulk
