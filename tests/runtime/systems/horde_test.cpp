#include "core/base/archive.h"
#include "runtime/systems/level/body_grid.h"
#include "runtime/systems/movement/path_planner.h"
#include "runtime/systems/navigation/corridor.h"
#include "tests/support/played_level.h"
#include "tests/support/state_check.h"

namespace skulk {

namespace {

class Horde : public PlayedLevel {
 protected:
  /// A wall with one gap at its far end lies between them and the player.
  void start_rats(int count, std::string_view more = {}) {
    start(fmt::format(
        R"(<box id="wall" position="-3 1 0" size="34 2 1"/><player id="hero" position="-12 0 8" invulnerable="true"/>
        <spawner id="nest" position="-10 0 -11" radius="8"><wave archetype="rat" count="{}"/></spawner>{})",
        count, more));
  }

  [[nodiscard]] std::ptrdiff_t across() const {
    return std::ranges::count_if(state().bodies, [](const Body& each) { return each.position.z > 1; }) - 1;
  }
};

TEST_F(Horde, GivesOneStateOnAnyThreadsFromACopyAndUnderTheProfiler) {
  start_rats(600,
             R"(<route id="r"><point position="9 0 9"/><point position="9 0 -9" wait="1"/></route>
      <spawner id="watch" position="8 0 8" radius="7" route="r"><wave archetype="guard" count="150"/></spawner>)");
  const auto loaded_level = play().session()->level()->loaded_level;
  const auto run_on = [](World& own, int threads, double until) {
    for (ThreadPool pool(threads); own.state().step < steps_in(until);) own.step(pool);
  };
  World alone(loaded_level, 3);
  run_on(alone, 1, 4);
  World copy(loaded_level, alone.state());
  run_on(alone, 1, 8);
  EXPECT_THAT(stale_references(alone), testing::IsEmpty());

  run_on(copy, 2, 8);
  EXPECT_EQ(first_difference(copy.state(), alone.state()), std::nullopt);
  for (const int threads : {2, 8}) {
    Profiler profiler(wall_clock);
    World shared(loaded_level, 3);
    if (threads == 2) shared.profile(&profiler);
    run_on(shared, threads, 8);
    EXPECT_EQ(first_difference(shared.state(), alone.state()), std::nullopt) << threads;
  }
}

TEST_F(Horde, EverybodyHasAPathAtOnceThoughSearchesAreRationed) {
  start_rats(1000);
  run(0.25);
  ASSERT_EQ(state().locomotions.size(), 1001);
  for (const Locomotion& locomotion : std::span(state().locomotions).subspan(1))
    ASSERT_TRUE(locomotion.corridor.is_planned());
}

TEST_F(Horde, ARatTakesUnderAKilobyte) {
  start_rats(1000);
  run(3);
  EXPECT_LT(bytes_in(state()), 1000 * 1024);
}

TEST_F(Horde, GoesRoundAWall) {
  start_rats(100);
  run(5);
  EXPECT_EQ(across(), 0);
  run(15);
  EXPECT_EQ(across(), 100);
}

TEST_F(Horde, FilesOverALinkThatIsShorter) {
  start_rats(20, R"(<link id="hop"><point position="-12 0 -2"/><point position="-12 0 2"/></link>)");
  float furthest = -infinity;
  for (int each = 0; each < 1800; ++each) {
    step();
    for (const Body& body : state().bodies) furthest = std::max(furthest, body.position.x);
  }
  EXPECT_LT(furthest, 0);
  EXPECT_EQ(across(), 20);
}

TEST_F(Horde, ASharedFieldLeadsWhereASearchWouldWhateverWasAskedBefore) {
  Random random{11};
  const auto anywhere = [&] {
    return Vec3(static_cast<float>(random.below(360)) / 10 - 18, 0,
                static_cast<float>(random.below(360)) / 10 - 18);
  };
  std::string objects = R"(<agent id="a" archetype="guard"/>)";
  for (int box = 0; box < 14; ++box)
    objects += fmt::format(R"(<box id="b{}" position="{}" size="{}"/>)", box, format_vector(anywhere()),
                           box % 2 == 0 ? "7 6 1" : "1 6 7");
  start(objects);
  const NavQuery& query = world->navigation(0);
  const NavRules rules{world->definitions().archetypes[state().identities[0].archetype].costs};
  const auto length = [](const std::vector<Vec3>& path) {
    float sum = 0;
    for (std::size_t at = 1; at < path.size(); ++at) sum += glm::distance(path[at - 1], path[at]);
    return sum;
  };
  const NavPoint goal = query.nearest({0, 0, 19}).value();
  NavQuery searcher(world->loaded_level().navmeshes[0]);
  Flood used;
  used.start(query.mesh(), goal, rules);
  float led = 0;
  float searched = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const auto from = query.nearest(anywhere(), rules, {2, 1});
    if (!from || used.reach(*from) != Flood::Reach::reached) continue;
    Flood fresh;
    fresh.start(query.mesh(), goal, rules);
    ASSERT_EQ(fresh.reach(*from), Flood::Reach::reached);
    const Corridor corridor = corridor_along(used, *from, goal.position);
    ASSERT_EQ(first_difference(corridor, corridor_along(fresh, *from, goal.position)), std::nullopt);
    const std::vector<Vec3> path =
        planned_path(query, {.position = from->position, .polygon = from->polygon}, corridor);
    EXPECT_LT(glm::distance(path.back(), goal.position), 0.01);
    led += length(path);
    searched += searcher.find_path(*from, goal, rules)->length();
  }
  EXPECT_GT(searched, 1000);
  EXPECT_LT(led, 1.05 * searched);
}

TEST(BodyGrid, FindsEachNeighbourOnceWhateverTheSpreadAndTheReach) {
  Random random{4};
  for (const float spread : {3.0F, 60.0F, 9000.0F}) {
    const auto anywhere = [&] {
      return (Vec2(random.below(2001), random.below(2001)) / 1000.0F - 1.0F) * spread;
    };
    std::vector<BodyGrid::Entry> entries(700);
    for (Index agent = 0; agent < entries.size(); ++agent)
      entries[agent] = {.place = anywhere(), .agent = agent};
    BodyGrid grid;
    grid.sort(entries);
    for (int trial = 0; trial < 200; ++trial) {
      const Vec2 centre = entries[trial].place + Vec2(0.3F, -0.2F);
      const float reach = 0.5F * static_cast<float>(1 << (trial % 8));
      std::vector<int> visits(entries.size());
      grid.runs_near(centre, reach, [&](std::span<const BodyGrid::Entry> run) {
        for (const BodyGrid::Entry& entry : run) ++visits[entry.agent];
      });
      for (const BodyGrid::Entry& entry : entries) {
        const bool is_near = glm::distance(entry.place, centre) <= reach;
        ASSERT_TRUE(visits[entry.agent] == 1 || (visits[entry.agent] == 0 && !is_near))
            << spread << " " << reach;
      }
    }
  }
}

}  // namespace

}  // namespace skulk
