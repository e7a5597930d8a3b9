// Many get the same answers as few.

#include "tests/support/played_level.h"

namespace skulk {
namespace {

class LargeNumbers : public PlayedLevel {
 protected:
  /// In rows of eight, 2 m apart.
  static std::string crowd(std::string_view archetype, int count, Vec2 corner) {
    std::string agents;
    for (int i = 0; i < count; ++i) {
      const Vec2 place = corner + 2.0F * Vec2(i % 8, i / 8);
      agents += fmt::format(R"(<agent id="a{}" archetype="{}" position="{} 0 {}"/>)", i, archetype, place.x,
                            place.y);
    }
    return agents;
  }
  void write_body(std::string_view tree) const {
    files.write("tables/archetypes.csv", "id,tree,speed,senses\nbody,behaviours/guard.xml,3,ears\n");
    files.write("tables/senses.csv", "id,wall_muffling\nears,100\n");
    files.write_tree(fmt::format(R"(<Sequence>{}<Sleep msec="900000"/></Sequence>)", tree));
  }
};

TEST_F(LargeNumbers, AnEffectOutlastsAnyNumberOfLaterOnes) {
  std::string table = "id,seconds,attribute,rate\npoison,10,health,-5\n";
  std::string script = "affect('poison')";
  for (int i = 0; i < 20; ++i) {
    table += fmt::format("e{},20,,\n", i);
    script += fmt::format("; affect('e{}')", i);
  }
  files.write("tables/effects.csv", table);
  write_body(fmt::format(R"(<Script code="{}"/>)", script));
  start(crowd("body", 1, {0, 0}));
  run(8);
  EXPECT_NEAR(state().vitals[0].attributes[0], 60, 0.5);
}

TEST_F(LargeNumbers, AnAgentRemembersAnyNumberOfStimuli) {
  std::string all = "true";
  for (int i = 0; i < 20; ++i) all += fmt::format(" && heard('s{}')", i);
  write_body(fmt::format(R"(<Script code="all := {}"/>)", replace_all(all, "&&", "&amp;&amp;")));
  start(crowd("body", 1, {0, 0}));
  for (int i = 0; i < 20; ++i) {
    world->apply({.kind = WorldCommand::Kind::broadcast, .name = fmt::format("s{}", i), .amount = 5});
    step();
  }
  EXPECT_TRUE(holds(all));
}

TEST_F(LargeNumbers, TheOldestOfTooManyGroundMarksGoesWithAnEvent) {
  write_body(
      R"(<Repeat num_cycles="20"><Sequence><MarkGround effect="drained" seconds="60"/><Sleep msec="50"/></Sequence></Repeat>)");
  start(crowd("body", 52, {-8, -8}));
  run(5);
  EXPECT_EQ(count_of(EventKind::overflow), 52 * 20 - 1024);
}

TEST_F(LargeNumbers, CountsComeFromWhereAgentsStand) {
  write_body("");
  start(
      crowd("body", 64, {-7, -7}) +
      R"(<zone id="z"><point position="0 0 0"/><point position="9 0 0"/><point position="9 0 4"/><point position="0 0 4"/></zone>
           <agent id="fast" archetype="body" speed="9" position="15 0 15"/><agent id="fast2" archetype="body" speed="9" position="15 0 17"/>)");
  EXPECT_EQ(world->spatial_index().archetypes().size(), 2) << "those who differ alike share an archetype";
  EXPECT_EQ(number("count('body')"), 66);
  EXPECT_EQ(number("count('body', 'z')"), 8);
  EXPECT_EQ(number("count_near('body', 'fast', 2.5)"), 2);
  world->apply({.kind = WorldCommand::Kind::remove, .subject = "fast2"});
  EXPECT_EQ(number("count('body')"), 65);
}

TEST_F(LargeNumbers, AQueryConsidersEveryMarker) {
  std::string markers = R"(<marker id="z" tags="safe" position="-2 0 0"/>)";
  for (int i = 0; i < 600; ++i)
    markers +=
        fmt::format(R"(<marker id="m{}" tags="safe" position="{} 0 {}"/>)", i, 8 + i % 10, i / 10 % 10);
  write_body(R"(<FindSpot query="queries/safe-place.query" spot="{s}"/><MoveTo target="{s}"/>)");
  start(markers + crowd("body", 1, {0, 0}));
  run(3);
  EXPECT_LT(body("a0").position.x, -1);
}

TEST_F(LargeNumbers, ACrowdHearsANoiseAsFarAsTheWayRoundAWallLets) {
  constexpr float range = 22;
  const Vec3 source(0, 0, -4);
  write_body("");
  start(R"(<box id="screen" position="-5 2 0" size="30 4 0.4"/>)" + crowd("body", 64, {-7, 2}));
  world->apply({.kind = WorldCommand::Kind::noise, .name = "noise", .position = source, .amount = range});
  run(0.1);
  NavQuery navigation = world->loaded_level().nav_queries().front();
  std::array<int, 2> counts{};
  for (Index agent = 0; agent < 64; ++agent) {
    const float way = navigation.find_path(source, state().bodies[agent].position)->length();
    if (std::abs(way - range) < 0.5F) continue;
    const bool has_heard = std::ranges::any_of(
        happened, [&](const Event& event) { return event.kind == EventKind::hear && event.agent == agent; });
    EXPECT_EQ(has_heard, way < range) << way;
    ++counts.at(has_heard ? 1 : 0);
  }
  EXPECT_THAT(counts, testing::Each(testing::Gt(5)));
}

TEST_F(LargeNumbers, ACrowdThatIsShutOutComesNearAndGoesInWhenTheDoorOpens) {
  write_body(R"(<Chase target="0 0 -12"/>)");
  start(
      R"(<wall id="cage" closed="true"><point position="-3 0 -9"/><point position="3 0 -9"/><point position="3 0 -18"/>
           <point position="-3 0 -18"/><doorway position="0 0 -9"/></wall><door id="gate" position="0 0 -9" bolted="true"/>)" +
      crowd("body", 24, {-7, 5}));
  const auto nearest = [&] {
    float least = infinity;
    for (const Body& each : state().bodies)
      least = std::min(least, glm::distance(each.position, Vec3(0, 0, -12)));
    return least;
  };
  run(12);
  EXPECT_EQ(count_of(EventKind::partial_path), 24);
  EXPECT_NEAR(nearest(), 3.6, 0.7);
  send("gate", "open");
  run(10);
  EXPECT_LT(nearest(), 1.5);
}

}  // namespace
}  // namespace skulk
