#include "tests/support/played_level.h"

namespace skulk {

namespace {

class StarterBrains : public PlayedLevel {
 protected:
  void stimulate(const char* name, Vec3 place) {
    const Stimulus sent{
        {world->loaded_level().find_text(name), no_index, no_index, place}, Propagation::radius, place, 12};
    world->act(0, [&](const AgentContext& context) { context.request(sent); });
    run(0.1);
  }
};

TEST_F(StarterBrains, AGuardWhoSeesThePlayerCallsAnotherAndStrikes) {
  start(
      R"(<agent id="a" archetype="guard"/><agent id="b" archetype="guard" position="0 0 -14" rotation="0 180 0"/><player id="p" position="0 0 6"/>)");
  EXPECT_TRUE(run_until("said('a') == 'spotted'", 2));
  EXPECT_TRUE(run_until("distance('b', 'p') < 3 && attribute('health', 'p') < 100", 10));
  EXPECT_TRUE(run_until("lost()", 10));
}

TEST_F(StarterBrains, AVillagerFleesToTheSafePlaceNearestByPathFaintsAndRecovers) {
  start(
      R"(<agent id="v" archetype="villager"/><box id="wall" position="2 1 0" size="0.4 2 30"/><marker id="over-the-wall" tags="safe" position="4 0 0"/><marker id="inn" tags="safe" position="-9 0 0"/>)");
  stimulate("scare", {0, 0, 2});
  EXPECT_TRUE(run_until("state('v') == 'Scared' && distance('v', 'inn') < 1", 5));
  stimulate("caught", {-9, 0, 0});
  EXPECT_EQ(ask("state('v')"), "Faint");
  EXPECT_TRUE(run_until("state('v') == 'Idle'", 9));
}

TEST_F(StarterBrains, AChildHidesFromAMerePresenceUntilItsCourageReturns) {
  start(R"(<agent id="c" archetype="child"/><player id="p" position="0 0 -2"/>)");
  EXPECT_TRUE(run_until("state('c') == 'Scared' && distance('c', 'p') > 8", 4));
  EXPECT_FALSE(run_until("state('c') == 'Idle'", 4));
  EXPECT_TRUE(run_until("state('c') == 'Idle'", 5));
}

TEST_F(StarterBrains, AnExorcistIgnoresThePlayerAndBlessesTheLatestScare) {
  start(R"(<agent id="e" archetype="exorcist"/><player id="p" position="0 0 2"/>)");
  EXPECT_FALSE(run_until("state('e') == 'Cleanse'", 3));
  stimulate("scare", body("e").position + Vec3(9, 0, 0));
  stimulate("scare", {-5, 0, -5});
  EXPECT_TRUE(run_until("playing('bless') && distance('e', vec(-5, 0, -5)) < 1.2", 10));
  EXPECT_TRUE(run_until("state('e') == 'Idle'", 6));
}

TEST_F(StarterBrains, ADogStrainsAtItsLeashAndARatFindsThePlayerAnywhere) {
  start(
      R"(<leash id="k" radius="4"/><agent id="d" archetype="dog" leash="k"/><agent id="r" archetype="rat" position="-18 0 -18"/><box id="wall" position="-12 1 -12" size="9 2 1"/><player id="p" position="9 0 0" invulnerable="true"/>)");
  EXPECT_TRUE(run_until("state('d') == 'Attack' && 'd'.x > 3.9", 5));
  EXPECT_TRUE(run_until("heard_from('hurt', 'p') == 'r'", 15));
  EXPECT_TRUE(holds("distance('d', 'k') <= 4 && attribute('health', 'p') == 100"));
}

TEST_F(StarterBrains, AMimicWaitsForThePlayerToComeNear) {
  start(R"(<agent id="m" archetype="mimic"/><player id="p" position="0 0 -9"/>)");
  run(3);
  EXPECT_TRUE(holds("state('m') == 'Posing' && distance('m', vec(0, 0, 0)) < 0.01"));
  put("p", {0, 0, -5});
  EXPECT_TRUE(run_until("attribute('health', 'p') == 80 && affected('slowed', 'p')", 5));
}

}  // namespace

}  // namespace skulk
