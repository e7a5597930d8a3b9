#include "runtime/systems/movement/path_planner.h"
#include "tests/support/played_level.h"

namespace skulk {

namespace {

class Crowd : public PlayedLevel {
 protected:
  static std::string walker(std::string_view id, Vec3 from, Vec3 to, std::string_view more = {}) {
    return fmt::format(
        R"(<route id="{0}-way" mode="once"><point position="{2}"/></route><agent id="{0}" archetype="guard" position="{1}" route="{0}-way" {3}/>)",
        id, format_vector(from), format_vector(to), more);
  }

  static std::string wall_with_door(float x, float width) {
    return fmt::format(
        R"(<wall id="w"><point position="-20 0 0"/><point position="20 0 0"/><doorway position="{} 0 0" width="{}"/></wall>)",
        x, width);
  }
};

class CrowdAtADoor : public Crowd, public testing::WithParamInterface<std::tuple<float, float, float>> {};

TEST_P(CrowdAtADoor, FortyPassBothWaysWithoutOverlappingOrLeavingTheMesh) {
  const auto [door, spacing, first_row] = GetParam();
  std::string objects = wall_with_door(door, 1.2F);
  for (int index = 0; index < 40; ++index) {
    const int row = index / 10;
    const Vec3 start = Vec3(static_cast<float>(index / 2 % 5 - 2) * spacing, 0,
                            first_row + static_cast<float>(row) * spacing) *
                       Vec3(1, 1, index % 2 == 0 ? 1 : -1);
    objects += walker(fmt::format("a{}", index), start, start * Vec3(1, 1, -1));
  }
  start(objects);
  float closest = infinity;
  while (state().step < steps_in(90) && count_of(EventKind::reach) < 40) {
    step();
    for (Index one = 0; one < 40; ++one) {
      const Body& body = state().bodies[one];
      ASSERT_LT(ground_distance(world->navigation(0).on_polygon(body.polygon, body.position), body.position),
                1e-3F);
      for (Index other = 0; other < one; ++other)
        closest = std::min(closest, ground_distance(body.position, state().bodies[other].position));
    }
  }
  EXPECT_EQ(count_of(EventKind::reach), 40);
  EXPECT_GT(closest, 0.8F - 0.4F / 4);
  run(20);  // Those who have made room go back.
  for (Index agent = 0; agent < 40; ++agent)
    EXPECT_LT(state().bodies[agent].position.z * state().identities[agent].home.z, 0);
  RecordProperty("seconds", format_number(seconds_in(state().step)));
}

INSTANTIATE_TEST_SUITE_P(Layouts, CrowdAtADoor,
                         testing::Values(std::tuple(0, 1, 5), std::tuple(0.37F, 1.5F, 3),
                                         std::tuple(-3.1F, 1.2F, 4), std::tuple(0.1F, 1.2F, 2)));

TEST_F(Crowd, TwoWhoMeetHeadOnStepRoundEachOtherWithoutStopping) {
  start(walker("a", {-6, 0, 0}, {6, 0, 0}) + walker("b", {6, 0, 0}, {-6, 0, 0}));
  run(1);
  for (int each = 0; each < 240; ++each) {
    step();
    ASSERT_GT(glm::length(body("a").avoidance_state.velocity), 1.2F);
    ASSERT_GT(number("distance('a', 'b')"), 0.76);
  }
  run(2);
  EXPECT_EQ(count_of(EventKind::reach), 2);
}

TEST_F(Crowd, ItQueuesBehindOneWhoCannotMoveAndGivesUpAfterItsPatience) {
  start(wall_with_door(0, 1.2F) + walker("a", {0, 0, 4}, {0, 0, -4}) +
        R"(<agent id="plug" archetype="guard" speed="0"/>)");
  run(4.2);
  EXPECT_NEAR(number("distance('a', 'plug')"), 0.8, 0.1);
  EXPECT_EQ(count_of(EventKind::stuck), 0);
  run(1.5);
  EXPECT_EQ(count_of(EventKind::stuck), 1);
  EXPECT_THAT(body("plug").position, IsNear(Vec3(0), 0.05F));
}

TEST_F(Crowd, OneWhoStandsInTheWayMakesRoomAndGoesBack) {
  start(wall_with_door(0, 1.2F) + walker("a", {0, 0, 4}, {0, 0, -6}) +
        R"(<agent id="idler" archetype="guard"/>)");
  run(15);
  EXPECT_EQ(count_of(EventKind::reach), 1);
  EXPECT_THAT(body("idler").position, IsNear(Vec3(0), 0.1F));
}

TEST_F(Crowd, ALeashHoldsUnderPushing) {
  std::string objects =
      wall_with_door(0, 1.2F) +
      R"(<leash id="rope" position="0 0 -0.8" radius="0.5"/><agent id="tied" archetype="guard" position="0 0 -0.8" leash="rope"/>)";
  for (int index = 0; index < 6; ++index)
    objects += walker(fmt::format("a{}", index), {index - 3, 0, 3}, {index - 3, 0, -8});
  start(objects);
  double furthest = 0;
  for (int each = 0; each < 900; ++each) {
    step();
    furthest = std::max(furthest, number("distance('tied', 'rope')"));
  }
  EXPECT_NEAR(furthest, 0.495, 0.0051);
}

TEST_F(Crowd, OthersInADoorwayAreASmallCostAndNeverAWall) {
  const std::string two_doors =
      R"(<wall id="w"><point position="-20 0 0"/><point position="20 0 0"/><doorway position="2 0 0"/><doorway position="6 0 0"/></wall>
    <agent id="plug" archetype="guard" position="2 0 0" speed="0"/>)";
  for (const auto& [start_x, door_x] : {std::pair{3.8F, 6.0F}, {0.0F, 2.0F}}) {
    start(two_doors + walker("a", {start_x, 0, 4}, {start_x, 0, -4}));
    run(2);
    EXPECT_NEAR(body("a").position.x, door_x, 1.2F);
  }
}

TEST_F(Crowd, PathsAreSearchedWithinABudgetAndNobodyStarves) {
  std::string objects;
  for (int index = 0; index < 400; ++index) {
    const int row = index / 20;
    objects += walker(fmt::format("a{}", index), Vec3(index % 20, 0, row) * 1.5F - Vec3(15, 0, 15),
                      {19, 0, 19 - static_cast<float>(index) / 100});
  }
  start(objects);
  const auto planned = [&] {
    return std::ranges::count_if(
        state().locomotions, [](const Locomotion& locomotion) { return locomotion.corridor.is_planned(); });
  };
  step();
  EXPECT_GT(planned(), 0);
  EXPECT_LT(planned(), 400) << "they wait for the budget";
  run(0.2);
  EXPECT_GE(planned(), 395);
}

}  // namespace

}  // namespace skulk
