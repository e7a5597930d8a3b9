#include "runtime/mechanics/marked_ground/marked_ground.h"
#include "tests/editors/qt/games_fixture.h"

namespace skulk {
namespace {

/// The nearest calm villager, with nothing on the way there or beside it that could end the ghost.
std::optional<Index> safe_prey(const World& world) {
  const State& state = world.state();
  std::vector<Tether> dangers = state.leashes;
  for (const GroundMark& mark : ground_marks.in(state)) dangers.push_back({mark.position, mark.radius});
  const auto is_a = [&](Index agent, std::string_view id) {
    return world.definitions().archetypes[state.identities[agent].archetype].id == id;
  };
  for (Index agent = 0; agent < state.bodies.size(); ++agent) {
    if (is_a(agent, "exorcist")) dangers.push_back({state.bodies[agent].position, 3});
  }
  const Vec3 ghost = player_in(world).position;
  std::optional<Neighbour> best;
  for (Index agent = 0; agent < state.bodies.size(); ++agent) {
    const Vec3 place = state.bodies[agent].position;
    const auto is_near = [&](const Tether& danger) {
      return distance_to_segment(danger.anchor, ghost, place) <
                 std::min(danger.radius + 1.5F, glm::distance(danger.anchor, ghost) - 0.1F) ||
             glm::distance(danger.anchor, place) < danger.radius + 4.5F;
    };
    const Neighbour prey{agent, glm::distance(place, ghost)};
    if (is_a(agent, "villager") &&
        world.definitions().texts[state.visibilities[agent].state].text == "Idle" &&
        std::ranges::none_of(dangers, is_near))
      best = std::min(best.value_or(prey), prey);
  }
  return best ? std::optional(best->agent) : std::nullopt;
}

TEST_F(Games, TheVillageCanBeWon) {
  record("village", "win");
  Pilot pilot(world());
  const auto place_of = [&](Index agent) { return world().state().bodies[agent].position; };
  for (int loops = 0; is_playing();) {
    const auto prey = safe_prey(world());
    if (!prey || ground_distance(place_of(*prey), feet()) > 2.4F) {
      hold(pilot.keys_towards(world(), prey ? place_of(*prey) : Vec3(0, 0, 21)));
      continue;
    }
    const Vec3 start = feet();
    const float bearing = yaw_of(start - place_of(*prey));
    for (int corner = 1; corner < 6; ++corner)
      head_for(place_of(*prey) + direction_of(bearing + 60.0F * static_cast<float>(corner)) * 2.2F,
               {Qt::Key_Space}, 0.7F);
    if (++loops == 3) picture("village-loop");
    head_for(start, {Qt::Key_Space});
    hold({}, 4);
  }
  expect_result(GameResult::won, "You win", "village-won");
  expect_the_recording_to_win();
}

TEST_F(Games, TheVillageCanBeLost) {
  start("village");
  walk_to({-12.5F, 0, 2});
  hold({}, steps_in(2));
  picture("village-dog");
  walk_to({-17, 0, 5});
  hold({}, steps_in(4));
  expect_result(GameResult::lost, "You lose", "village-lost");
}

TEST_F(Games, TheTempleCanBeWon) {
  record("temple", "win");
  const auto leap = [&](Vec3 from, Vec3 to) {
    head_for(from, {}, 0.25F);
    head_for(to, {Qt::Key_Space}, 0.3F);
    hold_until({Qt::Key_Space}, [&] { return motor().is_grounded != 0; });
    hold({}, 1);
  };
  const auto ferry = [&] { return world().state().tracks[0]; };
  hold({}, steps_in(2.5));
  picture("temple-arrival");
  hold({}, steps_in(4));
  leap({0, 0, 0.3F}, {0, 0, -3});
  head_for({0, 0, -4.5F});
  hold_until({}, [&] { return ferry().time == 0; });
  head_for({0, 0, -7.4F});
  hold({}, steps_in(2.2));
  picture("temple-ferry");
  hold_until({}, [&] { return ferry().is_reversed != 0; });
  for (const Vec3 corner : {Vec3(0, 0, -18.5F), {-12, 0, -18.5F}, {-12, 0, -33}})
    head_for(corner, {Qt::Key_Shift});
  leap({-12, 0, -34}, {-11.5F, 1.2F, -37});
  hold({Qt::Key_E}, steps_in(2.5));
  picture("temple-gate");
  hold({}, steps_in(1.5));
  drag(find("viewport"), {300, 300}, {200, 300}, {}, Qt::RightButton);
  hold({}, steps_in(1));
  EXPECT_NEAR(world().state().camera.orbit.x, -150, 0.1);
  picture("temple-court");
  leap({-8, 1.2F, -39.8F}, {-5, 0, -40});
  for (const Vec3 corner : {Vec3(0, 0, -44), {0, 0, -52}}) head_for(corner, {Qt::Key_Shift});
  leap({0, 0, -53.7F}, {0, 0, -57});
  for (const Vec3 corner : {Vec3(0, 0, -68), {5.5F, 0, -68}}) head_for(corner);
  hold({}, steps_in(1));
  leap({6.3F, 0, -68}, {9, 0, -68});
  EXPECT_EQ(motor().is_on_virtual_floor, 1);
  picture("temple-shadow");
  leap({9.5F, 0, -68}, {12.3F, 0, -68});
  for (const Vec3 corner : {Vec3(24, 0, -68), {24, 1, -60}, {24, 3, -50}, {30, 3, -50}}) head_for(corner);
  picture("temple-rail");
  for (const Vec3 corner : {Vec3(30, 5, -58), {30, 6, -68}, {33, 6, -76}}) head_for(corner);
  hold({Qt::Key_E}, 30);
  expect_result(GameResult::won, "You win", "temple-won");
  expect_the_recording_to_win();
}

TEST_F(Games, TheTempleRestartsThreeTimesAndIsThenLost) {
  start("temple");
  hold_until({Qt::Key_D}, [] { return false; });
  expect_result(GameResult::lost, "Try again", "temple-fade");
  hold({Qt::Key_D}, steps_in(20));
  EXPECT_EQ(world().state().game.restarts, 3);
  expect_result(GameResult::lost, "You lose", "temple-lost");
}

TEST_F(Games, TheBanquetsHallCanBeWon) {
  record("banquet", "win-hall");
  for (const Vec3 place :
       {Vec3(-11, 0, 2.5F), {-1.2F, 0, -9.8F}, {11, 0, 2.5F}, {1.2F, 0, -9.8F}, {-11, 0, 2.5F}}) {
    walk_to(place);
    head_for(place);
    hold({Qt::Key_E});
    hold({}, steps_in(7));
    if (world().state().step < steps_in(12)) picture("banquet-lure");
    if (!is_playing()) break;
  }
  expect_result(GameResult::won, "You win", "banquet-won");
  expect_the_recording_to_win();
}

TEST_F(Games, TheBanquetCanBeLostAndAWinLeadsToTheShaft) {
  start("banquet");
  walk_to({0, 0, 1});
  hold({}, steps_in(12));
  expect_result(GameResult::lost, "You lose", "banquet-lost");
  press({"Shift+F5"});
  press({"F4"});
  wait_for([&] { return level().is_in_game; }, "the controls");
  bench().level()->play.apply({.kind = WorldCommand::Kind::change, .name = "audience", .amount = 12});
  wait_for([&] { return result() == GameResult::won; }, "the win");
  press({"Return"});
  wait_for(
      [&] {
        return bench().level()->document.name() == "shaft" && level().is_in_game &&
               find("viewport").hasFocus();
      },
      "the shaft");
}

TEST_F(Games, TheBanquetsShaftCanBeWon) {
  record("banquet", "win-shaft");
  const auto swing_to = [&](Vec3 anchor) {
    QTest::mouseClick(&find("viewport"), Qt::LeftButton, {}, pixel_of(anchor));
    hold({}, 14);
    if (anchor.y == 26) picture("banquet-hook");
    hold_until({}, [&] { return motor().grapple.phase == HookPhase::hanging; });
    hold({}, 30);
  };
  hold({}, 30);
  for (const Vec3 anchor :
       {Vec3(6, 8.5F, 0), {-1, 14.3F, 0}, {-6, 17.5F, 0}, {1, 22.3F, 0}, {6, 26, 0}, {6, 33, 0}})
    swing_to(anchor);
  // While the warden is on the far side.
  hold_until({}, [&] { return world().state().tracks[1].time == 0; });
  swing_to({6, 41, 0});
  QTest::mouseClick(&find("viewport"), Qt::RightButton, {}, pixel_of({0, 42, 0}));
  hold({}, steps_in(1));
  expect_result(GameResult::won, "You win", "shaft-won");
  expect_the_recording_to_win();
}

}  // namespace
}  // namespace skulk
