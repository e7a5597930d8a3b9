#include <QTest>

#include "runtime/systems/senses/hearing.h"
#include "runtime/systems/senses/sight.h"
#include "tests/editors/qt/games_fixture.h"

namespace skulk {

namespace {

TEST_F(Games, TheManorCanBeWon) {
  start("manor");
  const std::vector<Errand> errands{{{19, 0, 8.6F}, true},
                                    {{-18, 0, -9}},
                                    {{-6.5F, 0, -8.3F}, true},
                                    {{-10.7F, 3.2F, -16.2F}, true},
                                    {{-18, 0, -9}},
                                    {{-5, 0, 21.5F}},
                                    {{0, 0, 23}}};
  const std::vector<Keys> plan = plan_unseen(world(), errands);
  ASSERT_FALSE(plan.empty());
  for (const Keys& keys : plan) {
    const float loot = world().state().vitals[world().loaded_level().lookup->player].attributes[2];
    hold(keys);
    if (world().state().vitals[world().loaded_level().lookup->player].attributes[2] == loot) continue;
    settle();
    save_screenshot(fmt::format("manor-{}", loot));
  }
  expect_result(GameResult::won, "You win", "manor-won");
}

TEST_F(Games, TheManorCanBeLostAndPlayedAgain) {
  start("manor");
  walk_to({-3, 0, 6});
  hold({}, steps_in(1.5));
  settle();
  save_screenshot("manor-seen");
  hold({}, steps_in(20));
  expect_result(GameResult::lost, "You lose", "manor-lost");
  press({"Return"});
  wait_for([&] { return level().is_in_game && result() == GameResult::playing; }, "a new game");
}

TEST_F(Games, TheOutpostCanBeWon) {
  start("outpost");
  const Index player = world().loaded_level().lookup->player;
  const auto foe_in_view = [&] {
    const Definitions& level = world().definitions();
    const State& state = world().state();
    const auto traits_of = [&](Index agent) {
      return level.archetypes[state.identities[agent].archetype].traits;
    };
    Neighbour foe{no_index, infinity};
    world().spatial_index().within(feet(), 14, [&](Neighbour near) {
      if (state.identities[near.agent].is_present() && traits_of(player).is_enemy_of(traits_of(near.agent)) &&
          is_clear(world().loaded_level(), state, eyes_of(level, state, player),
                   eyes_of(level, state, near.agent)))
        foe = std::min(foe, near);
    });
    return foe.agent;
  };
  Pilot pilot(world());
  const Vec3 radio{-5.8F, 3.2F, -18};
  for (int shots = 0; is_playing();) {
    if (const Index foe = foe_in_view(); foe != no_index) {
      QTest::mouseClick(&find("viewport"), Qt::LeftButton, {},
                        pixel_of(world().state().bodies[foe].position + up * 0.9F));
      hold({}, 8);
      if (++shots == 14) picture("outpost-fight");
    } else {
      hold(glm::distance(feet(), radio) > 0.6F ? pilot.keys_towards(world(), radio)
           : held.empty()                      ? Keys{Qt::Key_E}
                                               : Keys{});
    }
  }
  expect_result(GameResult::won, "You win", "outpost-won");
}

TEST_F(Games, TheOutpostCanBeLost) {
  start("outpost");
  walk_to({0, 0, 2});
  hold_until({}, [&] { return result() != GameResult::playing; });
  expect_result(GameResult::lost, "You lose", "outpost-lost");
}

TEST_F(Games, TheTombCanBeWon) {
  start("tomb");
  walk_to({0, 0, 0});
  const auto is_open = [&] { return world().state().spawners[0].rounds_done > 0; };
  for (int turn = 0; turn < 1500 && !is_open() && result() == GameResult::playing; ++turn) {
    Neighbour foe{no_index, infinity};
    world().spatial_index().within(player_in(world()).position, 2, [&](Neighbour near) {
      foe = near.agent == world().loaded_level().lookup->player ? foe : std::min(foe, near);
    });
    if (foe.agent != no_index)
      QTest::mouseClick(&find("viewport"), turn % 4 == 0 ? Qt::LeftButton : Qt::RightButton, {},
                        pixel_of(world().state().bodies[foe.agent].position));
    hold({}, 12);
    if (world().state().spawners[0].spawned != 52) continue;
    settle();
    save_screenshot("tomb-fight");
  }
  walk_to({0, 0, -15.8F});
  hold({Qt::Key_E}, 30);
  expect_result(GameResult::won, "You win", "tomb-won");
}

TEST_F(Games, TheTombCanBeLost) {
  start("tomb");
  walk_to({7, 0, 4});
  hold({}, steps_in(60));
  expect_result(GameResult::lost, "You lose", "tomb-lost");
}

}  // namespace

}  // namespace skulk
