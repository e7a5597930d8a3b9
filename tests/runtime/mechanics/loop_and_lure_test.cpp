#include "runtime/mechanics/lure/lure.h"
#include "tests/support/played_level.h"
#include "tests/support/sample_copy.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

class Loops : public PlayedLevel {};

/// Counts the edges that a ray towards +Z crosses. Nothing if the point is too near to one to tell.
std::optional<bool> is_inside_by_count(std::span<const Vec3> outline, Vec3 point) {
  int crossings = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const glm::dvec3 a = outline[i];
    const glm::dvec3 b = outline[(i + 1) % outline.size()];
    if (distance_to_segment(on_ground(point), on_ground(a), on_ground(b)) < 0.01F) return std::nullopt;
    const double share = (point.x - a.x) / (b.x - a.x);
    crossings += (a.x <= point.x) != (b.x <= point.x) && a.z + share * (b.z - a.z) > point.z ? 1 : 0;
  }
  return crossings % 2 == 1;
}

TEST_F(Loops, ATrailCatchesThoseThatABruteForceEvenOddCountFindsInside) {
  files.write("tables/archetypes.csv",
              "id,tree,solid,tags,speed\npen,behaviours/guard.xml,no,,0\npost,,no,folk,0\n");
  files.write_tree(R"(<Trail targets="folk" length="1000" closes_within="0.05"/>)");
  start(
      R"(<agent id="pen" archetype="pen"/><spawner id="crowd" radius="15"><wave archetype="post" count="150"/></spawner>)");
  int self_crossing = 0;
  int caught = 0;
  Random random{11};
  for (int round = 0; round < 60; ++round) {
    std::vector<Vec3> outline{body("pen").position};
    run(0.2);
    happened.clear();
    for (std::uint64_t corners = 3 + random.below(12); corners > 0; --corners) {
      put("pen", {random.between(-16, 16), 0, random.between(-16, 16)});
      outline.push_back(body("pen").position);
      step();
    }
    put("pen", outline.front());
    run(0.05);
    self_crossing += crosses_itself(on_ground(outline)) ? 1 : 0;
    for (Index agent = 1; agent < state().bodies.size(); ++agent) {
      const bool has_heard = std::ranges::any_of(happened, [&](const Event& event) {
        return event.kind == EventKind::hear && event.agent == agent;
      });
      ASSERT_EQ(has_heard, is_inside_by_count(outline, state().bodies[agent].position).value_or(has_heard))
          << "round " << round;
      caught += has_heard ? 1 : 0;
    }
  }
  EXPECT_GT(self_crossing, 45);
  EXPECT_GT(caught, 1000);
}

TEST_F(Loops, ATrailFailsWhenItIsTooLongOrCannotBePaidFor) {
  for (const auto& [ports, metres] :
       {std::pair{R"(length="6")", 6}, {R"(attribute="power" cost="10")", 10}}) {
    files.write_tree(fmt::format(
        R"(<Sequence><Parallel><Trail targets="folk" {}/><MoveTo target="18 0 0" _onHalted="gave_out := self.x"/></Parallel></Sequence>)",
        ports));
    start(R"(<agent id="a" archetype="guard"/>)");
    ASSERT_TRUE(run_until("trail('a') > 1", 3));
    ASSERT_TRUE(run_until("trail('a') == 0", 9));
    EXPECT_NEAR(body("a").position.x, metres, 0.35);
  }
}

TEST_F(Loops, MarkedGroundAffectsThoseInsideItWhileItLasts) {
  files.write_tree(
      R"(<Sequence><MarkGround effect="drained" at="8 0 0" radius="2" seconds="3"/><Sleep msec="99000"/></Sequence>)");
  start(R"(<agent id="a" archetype="guard" position="-15 0 -15"/><player id="p" position="10.5 0 0"/>)");
  run(1);
  EXPECT_FALSE(holds("affected('drained', 'p')"));
  put("p", {9.5F, 0, 0});
  run(0.1);
  EXPECT_TRUE(holds("affected('drained', 'p')"));
  run(2.2);
  EXPECT_FALSE(holds("affected('drained', 'p') || marked('drained', 'p')"));
}

class Lures : public PlayedLevel {
 protected:
  /// Haunts the clock, and gives the world a while later.
  static std::unique_ptr<World> haunted(const LoadedLevel& loaded_level, std::uint64_t seed, double seconds) {
    auto run = std::make_unique<World>(
        std::shared_ptr<const LoadedLevel>(std::shared_ptr<void>(), &loaded_level), seed);
    run->apply({.kind = WorldCommand::Kind::teleport, .position = {0, 0, -8.3F}});
    run->apply({.kind = WorldCommand::Kind::press, .name = "use"});
    ParallelFor alone;
    for (Step left = steps_in(seconds); left > 0; --left) run->step(alone);
    return run;
  }

  const LoadedLevel& hall_with_chance(const char* chance) {
    copy_sample("banquet", files);
    files.write("behaviours/haunt.xml", replace_all(files.read("behaviours/haunt.xml"), R"(chance="0.5")",
                                                    fmt::format(R"(chance="{}")", chance)));
    open();
    play_for(0);
    return play().session()->world().loaded_level();
  }
};

TEST_F(Lures, OverManySeedsTheShareThatIsDrawnMatchesTheChanceWhichIsRolledOnce) {
  for (const auto& [text, chance] : {std::pair{"0.5", 0.5}, {"0.15", 0.15}}) {
    const LoadedLevel& hall = hall_with_chance(text);
    double rolls = 0;
    double drawn = 0;
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
      const std::vector<LureRoll> made = lure_rolls.in(haunted(hall, seed, 0.6)->state());
      rolls += static_cast<double>(made.size());
      drawn += static_cast<double>(std::ranges::count(made, 1, &LureRoll::is_drawn));
    }
    EXPECT_EQ(rolls, 200 * 12);
    EXPECT_NEAR(drawn / rolls, chance, 3 * std::sqrt(chance * (1 - chance) / rolls));
  }
}

TEST_F(Lures, NobodyStandsInsideTheObjectOrAnotherGuest) {
  const LoadedLevel& hall = hall_with_chance("1");
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const std::unique_ptr<World> run = haunted(hall, seed, 20);
    std::vector<Vec3> spots;
    for (const LureRoll& each : lure_rolls.in(run->state())) {
      if (each.is_drawn == 0) continue;
      const Vec3 stands = run->state().bodies[each.agent].position;
      EXPECT_NEAR(ground_distance(each.spot, {0, 0, -9.5F}), 2.3F, 0.02);
      // Those who come later may nudge it from its spot.
      EXPECT_THAT(ground_distance(stands, {0, 0, -9.5F}), AllOf(testing::Gt(1), testing::Lt(3.5F))) << seed;
      for (const Vec3 other : spots) EXPECT_GT(ground_distance(other, stands), 0.56F) << seed;
      spots.push_back(stands);
    }
    EXPECT_GE(spots.size(), 8);
  }
}

TEST_F(Lures, OneWhoComesIntoRangeIsTemptedAndTakesTheOnlyClearWayOrStays) {
  files.write_tree(R"(<Lure targets="folk" to="0 0 0" range="8" chance="1" distance="3" step="5"/>)");
  start(
      R"(<agent id="a" archetype="guard" position="15 0 15"/><agent id="v" archetype="villager" position="-15 0 0" speed="0"/><agent id="w" archetype="villager" position="-15 0 5" speed="0"/>
    <wall id="niche"><point position="2.6 0 -0.5"/><point position="-0.5 0 -0.5"/><point position="-0.5 0 0.5"/><point position="2.6 0 0.5"/></wall>)");
  run(1);
  EXPECT_FALSE(holds("lured('v')"));
  put("v", {-6, 0, 0});
  run(0.3);
  EXPECT_TRUE(holds("lured('v') && distance(heard_at('lure', 'v'), vec(3, 0, 0)) < 0.4"));
  put("w", {-6, 0, 2});
  run(0.3);
  EXPECT_FALSE(holds("lured('w')"));
}

}  // namespace
}  // namespace skulk
