#include "tests/support/played_level.h"

namespace skulk {
namespace {

constexpr auto stay = R"(<Sleep msec="9999000"/>)";
constexpr auto foe = R"(<agent id="foe" archetype="raider" position="0 0 12"/>)";
constexpr auto low_wall = R"(<box id="wall" position="0 0.6 2" size="4 1.2 0.5"/>)";

class Squads : public PlayedLevel {
 protected:
  void muster(std::string_view tree, std::string_view objects, std::string_view lead = stay) {
    files.write(
        "tables/archetypes.csv",
        "id,tree,faction,senses,speed,crouch_height,squad,rank,downed,corpse\n"
        "soldier,behaviours/guard.xml,red,eyes,3,1,one,,,\nchief,behaviours/lead.xml,red,eyes,2,,one,1,,\n"
        "casualty,,red,,0,,,,5,20\nraider,,blue,,0,,,,,\nplayer,,red,,3,,,,,\n");
    files.write("tables/senses.csv", "id,range,shares\neyes,16,30\n");
    files.write("tables/factions.csv", "id,enemies\nred,blue\nblue,red\n");
    files.write(
        "behaviours/lead.xml",
        fmt::format(R"(<root BTCPP_format="4"><BehaviorTree ID="Lead">{}</BehaviorTree></root>)", lead));
    files.write_tree(tree);
    start(objects);
  }
  static std::string soldiers(int count, float z) {
    std::string all;
    for (int index = 0; index < count; ++index)
      all += fmt::format(R"(<agent id="s{}" archetype="soldier" position="{} 0 {}"/>)", index, index - 2, z);
    return all;
  }
  void hurt(const std::string& agent) { ask(fmt::format("change('health', -999, '{}')", agent)); }
  [[nodiscard]] std::string why(const std::string& agent, const char* seconds) const {
    return run_program("skulk", {"why", files.path, "--agent", agent, "--at", seconds}).out;
  }
  Vec3 spot_by(std::string_view rows, std::string_view ports = "") {
    files.write("queries/q.query", fmt::format("<query version=\"1\">\n{}</query>", rows));
    muster(
        fmt::format(
            R"(<Sequence><FindSpot query="queries/q.query" {} spot="{{spot}}"/><Teleport target="{{spot}}"/>{}</Sequence>)",
            ports, stay),
        fmt::format(R"(<agent id="a" archetype="soldier" position="0 0 -3"/>{}{})", foe, low_wall));
    run(1);
    return body("a").position;
  }
};

TEST_F(Squads, NoTwoTakeOneCoverPointAndEachIsHiddenUntilItPeeks) {
  muster(
      fmt::format(
          R"(<Fallback><TakeCover threat="foe"><Sequence><Sleep msec="3000"/><Peek>{0}</Peek></Sequence></TakeCover>{0}</Fallback>)",
          stay),
      soldiers(2, -3) + foe + low_wall);
  ASSERT_TRUE(run_until("crouched('s0') && crouched('s1') && in_cover('s0') && in_cover('s1')", 3));
  EXPECT_GT(number("distance('s0', 's1')"), 0.8);
  EXPECT_FALSE(holds("sight_between('s0', 'foe') || sight_between('s1', 'foe')"));
  EXPECT_TRUE(run_until("sight_between('s0', 'foe') && sight_between('s1', 'foe') && in_cover('s0')", 4));
}

TEST_F(Squads, HighCoverIsPeekedRoundAndIsLeftOnceItIsFlanked) {
  muster(
      fmt::format(
          R"(<Fallback><TakeCover threat="foe"><Sequence><Sleep msec="1000"/><Peek>{0}</Peek></Sequence></TakeCover>{0}</Fallback>)",
          stay),
      soldiers(1, -3) + foe + R"(<box id="wall" position="0 1.5 2" size="4 3 0.5"/>)");
  ASSERT_TRUE(run_until("in_cover('s0')", 4));
  EXPECT_FALSE(holds("sight_between('s0', 'foe') || crouched('s0')"));
  EXPECT_TRUE(run_until("sight_between('s0', 'foe') && in_cover('s0')", 3));
  put("foe", {0, 0, -12});
  EXPECT_TRUE(run_until("!in_cover('s0')", 0.5));
}

TEST_F(Squads, AQueryTakesParametersScriptsCurvesAndAnyAgentAsItsContext) {
  EXPECT_THAT(spot_by(R"x(<parameter name="side" default="1"/><ring around="foe" radius="5" count="4"/>
      <test if="dot(point(), vec(side, 0, 0)) > 1"/>)x",
                      R"(side="-1")"),
              IsNear(Vec3(-5, 0, 12), 0.2));
  EXPECT_NEAR(
      glm::distance(
          spot_by(
              R"(<grid around="self" radius="9" spacing="1"/><score by="distance" from="foe" curve="0=0 7=0 9=1 11=0"/>)"),
          Vec3(0, 0, 12)),
      9, 0.1);
  EXPECT_THAT(
      spot_by(
          R"x(<ring around="self" radius="4" count="4"/><score by="script" value="dot(point(), vec(1, 0, 0))"/>)x"),
      IsNear(Vec3(4, 0, -3), 0.2));
  const Vec3 cover = spot_by(R"(<cover radius="12"/><shielded from="foe"/>)");
  EXPECT_THAT(cover.z, AllOf(testing::Gt(0.5), testing::Lt(1.75)));
}

TEST_F(Squads, AScriptedQueryThatAKeyNamesWorksFromAPack) {
  files.write(
      "queries/q.query",
      R"x(<query version="1"><ring radius="4" count="4"/><test if="dot(point(), vec(1, 0, 0)) > 1"/></query>)x");
  muster(
      fmt::format(
          R"(<Sequence><Script code="q := 'queries/q.query'"/><FindSpot query="{{q}}" spot="{{spot}}"/><Teleport target="{{spot}}"/>{}</Sequence>)",
          stay),
      R"(<agent id="a" archetype="soldier"/>)");
  run(1);
  EXPECT_THAT(body("a").position, IsNear(Vec3(4, 0, 0), 0.2));
  ASSERT_EQ(run_program("skulk", {"pack", files.path, "--out", files.path / "pack"}).status, 0);
  EXPECT_THAT(run_program("skulk-c-player", {files.path / "pack", "60"}).out,
              HasSubstr(fmt::format("{:016x}", world->hash())));
}

TEST_F(Squads, AnAgentThatKeepsFailingIsToldTheFilterThatDroppedTheLastPoint) {
  files.write("queries/q.query",
              "<query version=\"1\">\n<ring radius=\"3\" count=\"8\"/>\n<within from=\"self\" min=\"30\" "
              "max=\"40\"/>\n</query>");
  muster(
      R"(<Fallback><FindSpot name="Hide" query="queries/q.query" spot="{spot}"/><Sleep msec="500"/></Fallback>)",
      soldiers(1, 0));
  const std::string answer = why("s0", "3");
  EXPECT_THAT(
      split(answer, "\n").at(0),
      AllOf(HasSubstr("Likeliest cause: “Hide” failed at"),
            HasSubstr("generated 8 points, and its within filter dropped the last 8.  [queries/q.query:3]")));
  EXPECT_THAT(split(answer, "\n").at(2), HasSubstr("“Hide” keeps failing: 5 times"));
}

TEST_F(Squads, AnAnswerNamesWhoHoldsAClaimAndGivesTheScores) {
  muster(fmt::format(R"(<Fallback><Claim what="door">{}</Claim><Sleep msec="500"/></Fallback>)", stay),
         soldiers(2, 0));
  EXPECT_THAT(why("s0", "3") + why("s1", "3"), HasMatch("Likeliest cause: .*1 slot, held by s[01]"));
  muster(
      fmt::format(
          R"(<UtilityChoice><Weight value="0.2"><Wander name="Roam"/></Weight><Weight value="0.3 * 2"><Sleep name="Rest" msec="99000"/></Weight></UtilityChoice>)"),
      soldiers(1, 0));
  const std::string answer =
      run_program("skulk", {"why", files.path, "--agent", "s0", "--at", "2", "--not", "Roam"}).out;
  EXPECT_THAT(split(answer, "\n").at(0), HasSubstr("“Roam” 0.2, “Rest” 0.6."));
  EXPECT_THAT(answer, Not(HasSubstr("comes first")));
}

TEST_F(Squads, AFullClaimIsNotBlamedBeforeAFailureAndASquadThatDoesNotTellIsNamed) {
  muster(
      fmt::format(R"(<Fallback><Claim what="flank">{}</Claim><Chase/><Sleep msec="3000"/></Fallback>)", stay),
      soldiers(2, 0));
  EXPECT_THAT(why("s0", "2") + why("s1", "2"), HasMatch("Likeliest cause: [^\n]*it has no target"));
  muster(
      stay,
      fmt::format(
          R"({}<agent id="a" archetype="soldier" position="0 0 6"/><agent id="b" archetype="soldier" squad="onne" position="0 0 -12"/>)",
          foe));
  const auto unseen = [&] {
    return run_program("skulk", {"why", files.path, "--agent", "b", "--at", "3", "--unseen", "foe"}).out;
  };
  EXPECT_THAT(unseen(),
              testing::StartsWith(
                  "Likeliest cause: a sees foe, but tells only the squad 'one', and this one is in 'onne'."));
  files.write("tables/factions.csv", "id,enemies\nred,\nblue,red\n");
  EXPECT_THAT(unseen(),
              HasSubstr("foe is not among the enemies of its faction 'red'.  [tables/factions.csv:2]"));
}

TEST_F(Squads, OneWhoSeesAnEnemyTellsThoseWhoDoNot) {
  muster(
      stay,
      fmt::format(
          R"({}<agent id="a" archetype="soldier" position="0 0 6"/><agent id="b" archetype="soldier" position="0 0 -12" rotation="0 180 0"/>)",
          foe));
  EXPECT_TRUE(
      run_until("target('b') == 'foe' && !senses_target('b') && distance(last_known('b'), 'foe') < 0.1", 3));
}

TEST_F(Squads, AWedgeFollowsItsLeaderThroughADoorAndFormsAgain) {
  muster(
      R"(<KeepFormation shape="wedge" spacing="2"/>)",
      soldiers(4, -14) +
          R"(<agent id="chief" archetype="chief" position="0 0 -11"/><wall id="wall"><point position="-20 0 0"/><point position="20 0 0"/><doorway position="0 0 0" width="1.4"/></wall>)",
      fmt::format(R"(<Sequence><MoveTo target="0 0 14"/>{}</Sequence>)", stay));
  run(18);
  float width = 0;
  for (const auto* name : {"s0", "s1", "s2", "s3"}) {
    EXPECT_THAT(body(name).position.z, AllOf(testing::Gt(8), testing::Lt(13.5))) << name;
    width = std::max(width, std::abs(body(name).position.x));
  }
  EXPECT_GT(width, 2);
  EXPECT_EQ(count_of(EventKind::stuck), 0);
}

TEST_F(Squads, ASearchLooksBehindEveryWallAndIsQuickerWithMoreMen) {
  const auto seconds_with = [&](int count) {
    muster(
        fmt::format(
            R"x(<Sequence><SearchArea around="0 0 0" radius="14" sees="4"/><Script code="share('done', 1)"/>{}</Sequence>)x",
            stay),
        soldiers(count, 0) + R"(<box id="screen" position="0 1.5 6" size="8 3 0.5"/>)");
    bool is_seen = false;
    while (!holds("shared('done', 0) || time() > 120")) {
      run(0.2);
      for (int index = 0; index < count; ++index)
        is_seen =
            is_seen || holds("distance(self, vec(0, 0, 7.5)) < 6 && sight_between(self, vec(0, 0.6, 7.5))",
                             fmt::format("s{}", index));
    }
    EXPECT_TRUE(is_seen);
    return number("time()");
  };
  const double alone = seconds_with(1);
  EXPECT_LT(alone, 120);
  EXPECT_LT(seconds_with(4), alone / 2.5);
}

TEST_F(Squads, TheDownedAreRevivedByOneHelperOrDieAndAreFound) {
  constexpr auto casualty = R"(<agent id="mate" archetype="casualty" position="0 0 6"/>)";
  muster(R"(<Revive seconds="1" restores="0.25"/>)", soldiers(2, 0) + casualty);
  hurt("mate");
  ASSERT_TRUE(run_until("downed('mate') && !alive('mate')", 0.2));
  ASSERT_TRUE(run_until("alive('mate')", 4.5));
  EXPECT_NEAR(number("attribute('health', 'mate')"), 25, 1);
  EXPECT_EQ(count_of(EventKind::revive), 1);
  EXPECT_EQ(count_of(EventKind::die), 0);

  muster(R"x(<ScriptCondition code="heard('body.dead')"/>)x",
         soldiers(1, 0) + casualty +
             R"(<agent id="away" archetype="soldier" position="9 0 -9" rotation="0 180 0"/>)");
  hurt("mate");
  run(4.5);
  EXPECT_EQ(count_of(EventKind::die), 0);
  EXPECT_TRUE(run_until("heard('body.dead', 's0') && heard_from('body', 's0') == 'mate'", 2));
  EXPECT_EQ(count_of(EventKind::die), 1);
  EXPECT_FALSE(holds("heard('body', 'away')"));
}

}  // namespace
}  // namespace skulk
