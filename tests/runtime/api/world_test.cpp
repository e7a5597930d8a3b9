#include <thread>

#include "tests/support/brains.h"
#include "tests/support/game_fixture.h"

namespace skulk {
namespace {

using CApi = GameFixture;

constexpr auto yard_with_a_guard = R"(
  <route id="beat"><point position="-8 0 -8"/><point position="8 0 -8"/></route>
  <agent id="sentry" archetype="guard" position="-8 0 -8" route="beat"/>
  <player id="hero" position="0 0 15"/>)";

TEST_F(CApi, ReadsAgentsPosesTheCameraAndEvents) {
  start(yard_with_a_guard);
  run(4);
  const skulk_agent_info sentry = info("sentry");
  EXPECT_STREQ(sentry.archetype, "guard");
  EXPECT_THAT(from_c(sentry.velocity), IsNear(Vec3(2, 0, 0), 0.05F));
  EXPECT_NEAR(sentry.yaw, 90, 1);
  EXPECT_THAT(list(skulk_list_agents), SizeIs(2));
  EXPECT_TRUE(has_happened(SKULK_EVENT_REACH, "beat"));

  std::array<skulk_joint, 64> joints{};
  std::array<skulk_mat4, 64> pose{};
  std::uint32_t count = 0;
  ASSERT_OK(skulk_get_skeleton(world, sentry.agent, joints.data(), 64, &count));
  ASSERT_OK(skulk_get_pose(world, sentry.agent, pose.data(), 64, &count));
  EXPECT_EQ(joints[0].parent, -1);
  const auto head = std::ranges::find_if(joints, [](const skulk_joint& joint) {
    return joint.name != nullptr && lower_case(joint.name) == "head";
  });
  ASSERT_NE(head, joints.end());
  EXPECT_THAT(origin_of(std::bit_cast<Mat4>(pose.at(static_cast<std::size_t>(head - joints.begin())))),
              IsNear(Vec3(sentry.position.x, 1.55, -8), 0.25F));

  skulk_camera camera{};
  ASSERT_OK(skulk_get_camera(world, &camera));
  EXPECT_LT(ground_distance(from_c(camera.target), {0, 0, 15}), 0.1F);
  EXPECT_GT(camera.eye.y, 10);
}

TEST_F(CApi, FillsNoMoreOfAListThanItsCapacity) {
  start(yard_with_a_guard);
  std::array<skulk_agent_info, 2> agents{};
  std::uint32_t count = 0;
  ASSERT_OK(skulk_list_agents(world, agents.data(), 1, &count));
  EXPECT_EQ(count, 2);
  EXPECT_STREQ(agents[0].name, "hero");
  EXPECT_EQ(agents[1].name, nullptr);
}

TEST_F(CApi, MovesThePlayerAndUsesADoor) {
  start(R"(<door id="gate" position="0 0 4"/><player id="hero"/>)");
  ASSERT_OK(skulk_move(world, {0, 0, 1}));
  run(2);
  EXPECT_NEAR(info("hero").position.z, 3.4, 0.4);
  ASSERT_OK(skulk_move(world, {}));
  skulk_game game{};
  ASSERT_OK(skulk_get_game(world, &game));
  EXPECT_STRNE(game.prompt, "");
  EXPECT_FALSE(list(skulk_list_objects).at(0).is_on);
  EXPECT_THAT(skulk_set_button(world, "uze", true), IsRefused(SKULK_ERROR_NOT_FOUND, "did you mean 'use'?"));
  ASSERT_OK(skulk_set_button(world, "use", true));
  run(2);
  EXPECT_TRUE(list(skulk_list_objects).at(0).is_on);
  ASSERT_OK(skulk_walk_to(world, {5, 0, 9}));
  run(5);
  EXPECT_LT(ground_distance(from_c(info("hero").position), {5, 0, 9}), 0.3F);
}

TEST_F(CApi, EverySignalThatItAcceptsArrives) {
  start(R"(<agent id="a" archetype="guard"/><light id="lamp"/>)");
  for (int count = 0; count < 65'536; ++count) ASSERT_OK(skulk_signal(world, "lamp", "toggle"));
  EXPECT_THAT(skulk_signal(world, "lamp", "toggle"), IsRefused(SKULK_ERROR_FULL, "65,536"));
  run(0.1);
  EXPECT_EQ(
      std::ranges::count(happened, std::pair<skulk_event_kind, std::string>(SKULK_EVENT_SIGNAL, "lamp")),
      65'536);
  EXPECT_OK(skulk_signal(world, "lamp", "toggle"));
}

TEST_F(CApi, SpawnsSignalsAndEmits) {
  start(
      R"(<spawner id="nest" position="-15 0 -15" waits="true"><wave archetype="villager" count="3"/></spawner><light id="lamp"/>)");
  skulk_agent guard{};
  ASSERT_OK(skulk_spawn(world, "guard", {5, 0, 5}, 90, &guard));
  EXPECT_EQ(info("#guard#1").yaw, 90);
  EXPECT_THAT(skulk_spawn(world, "guard", {500, 0, 5}, 0, nullptr),
              IsRefused(SKULK_ERROR_NOT_FOUND, "no ground"));
  ASSERT_OK(skulk_start_spawner(world, "nest"));
  ASSERT_OK(skulk_signal(world, "lamp", "off"));
  EXPECT_THAT(skulk_signal(world, "lantern", "off"), IsRefused(SKULK_ERROR_NOT_FOUND, "'lantern'"));
  ASSERT_OK(skulk_emit(world, "noise.gunshot", {12, 0, 5}, 20, true, {}));
  run(5);
  EXPECT_TRUE(has_happened(SKULK_EVENT_SPAWN));
  EXPECT_TRUE(has_happened(SKULK_EVENT_SPAWN, "nest"));
  EXPECT_TRUE(has_happened(SKULK_EVENT_HEAR, "noise"));
  EXPECT_THAT(list(skulk_list_agents), SizeIs(4));
  EXPECT_FALSE(list(skulk_list_objects).at(0).is_on);
  EXPECT_GT(info("#guard#1").position.x, 10);

  ASSERT_OK(skulk_teleport(world, guard, {-3, 0, 2}, 0));
  EXPECT_LT(ground_distance(from_c(info("#guard#1").position), {-3, 0, 2}), 0.01F);
  ASSERT_OK(skulk_change_attribute(world, guard, "health", -1000, agent("nest#1")));
  run(0.1);
  EXPECT_TRUE(has_happened(SKULK_EVENT_HURT, "health"));
  EXPECT_TRUE(has_happened(SKULK_EVENT_DIE));
}

TEST_F(CApi, ReadsAndSetsKeysAndSendsEvents) {
  files.write("behaviours/dog.scxml", chart_file(R"x(
    <datamodel><data id="speed" expr="2"/><data id="friend" expr="'hero'"/></datamodel>
    <state id="Calm"><transition event="whistle" cond="speed == 7" target="Keen"/></state><state id="Keen"/>)x"));
  files.write(guard_tree, tree_file("<AlwaysSuccess/>", R"(<TreeNodesModel><SubTree ID="Main">
    <inout_port name="motto" type="std::string"/><inout_port name="count" type="int" default="3"/></SubTree></TreeNodesModel>)"));
  start(std::string(yard_with_a_guard) + R"(<agent id="rex" archetype="dog"/>)");
  run(0.1);
  EXPECT_EQ(key("rex", "speed").number, 2);
  EXPECT_EQ(key("rex", "friend").agent.stamp, agent("hero").stamp);
  EXPECT_NEAR(key("rex", "friend").vector.z, 15, 0.01);

  const skulk_value seven{.kind = SKULK_VALUE_NUMBER, .number = 7};
  ASSERT_OK(skulk_set_key(world, agent("rex"), "speed", &seven));
  ASSERT_OK(skulk_send_event(world, agent("rex"), "whistle"));
  run(1.0 / 60);
  EXPECT_STREQ(info("rex").state, "Keen");

  const skulk_value motto{.kind = SKULK_VALUE_TEXT, .text = "nie mów nic"};
  ASSERT_OK(skulk_set_key(world, agent("sentry"), "motto", &motto));
  EXPECT_STREQ(key("sentry", "motto").text, motto.text);
  const std::uint64_t before = hash(world);
  EXPECT_THAT(skulk_set_key(world, agent("sentry"), "count", &motto),
              IsRefused(SKULK_ERROR_ARGUMENT, "'count' cannot take that"));
  EXPECT_THAT(skulk_set_key(world, agent("sentry"), "moto", &motto),
              IsRefused(SKULK_ERROR_NOT_FOUND, "did you mean 'motto'?"));
  EXPECT_EQ(key("sentry", "count").number, 3);
  EXPECT_EQ(hash(world), before);
}

TEST_F(CApi, AnswersNavigationQueries) {
  start(R"(<box id="wall" position="0 1.5 0" size="10 3 1"/>)");
  skulk_vec3 point{};
  ASSERT_OK(skulk_nearest_point(world, "guard", {0, 1, 0.4F}, &point));
  EXPECT_NEAR(point.z, 1, 0.25);
  std::array<skulk_vec3, 8> corners{};
  std::uint32_t count = 0;
  ASSERT_OK(skulk_find_path(world, nullptr, {1, 0, -5}, {1, 0, 5}, corners.data(), 8, &count));
  ASSERT_GE(count, 4);
  EXPECT_GT(corners[1].x, 5);
  EXPECT_NEAR(corners.at(count - 1).z, 5, 0.01);
  bool is_blocked = false;
  ASSERT_OK(skulk_walk_ray(world, nullptr, {1, 0, -5}, {1, 0, 5}, &point, &is_blocked));
  EXPECT_TRUE(is_blocked);
  EXPECT_NEAR(point.z, -1, 0.25);
  EXPECT_THAT(skulk_find_path(world, nullptr, {1, 0, -5}, {90, 0, 5}, nullptr, 0, &count),
              IsRefused(SKULK_ERROR_NOT_FOUND, "no navmesh near 90 0 5"));
}

TEST_F(CApi, AStaleHandleIsAnError) {
  start(yard_with_a_guard);
  const std::string early = bytes_from(skulk_save);
  skulk_agent rat{};
  skulk_agent_info read{};
  ASSERT_OK(skulk_spawn(world, "rat", {}, 0, &rat));
  ASSERT_OK(skulk_restore(world, early.data(), early.size()));
  EXPECT_EQ(skulk_get_agent(world, rat, &read), SKULK_ERROR_STALE);
  ASSERT_OK(skulk_spawn(world, "dog", {}, 0, nullptr));
  EXPECT_EQ(skulk_get_agent(world, rat, &read), SKULK_ERROR_STALE);
  EXPECT_EQ(skulk_get_agent(world, {}, &read), SKULK_ERROR_STALE);

  ASSERT_OK(skulk_remove_agent(world, agent("sentry")));
  EXPECT_FALSE(info("sentry").is_alive);
  EXPECT_THAT(skulk_teleport(world, agent("sentry"), {}, 0),
              IsRefused(SKULK_ERROR_STALE, "'sentry' has died or left"));

  const skulk_world old = world;
  ASSERT_OK(skulk_destroy_world(world));
  ASSERT_OK(skulk_create_world(pack, &def, &world));
  EXPECT_EQ(world.slot, old.slot);
  EXPECT_EQ(skulk_step(old), SKULK_ERROR_STALE);
  EXPECT_EQ(skulk_destroy_world(old), SKULK_ERROR_STALE);
  EXPECT_EQ(skulk_step({}), SKULK_ERROR_STALE);
  ASSERT_OK(skulk_unload_pack(pack));
  EXPECT_EQ(skulk_unload_pack(pack), SKULK_ERROR_STALE);
  run(0.5);
}

TEST_F(CApi, ABadArgumentChangesNothing) {
  start(yard_with_a_guard);
  const std::uint64_t before = hash(world);
  const float nan = std::nanf("");
  const skulk_value odd{.kind = 9};
  std::uint32_t count = 0;
  for (const skulk_result result :
       {skulk_move(world, {nan, 0, 0}), skulk_look(world, infinity, 0),
        skulk_place_body(world, agent("hero"), {1e9F, 0, 0}, 0),
        skulk_place_body(world, agent("hero"), {}, nan), skulk_emit(world, "noise", {}, -1, true, {}),
        skulk_emit(world, nullptr, {}, 1, true, {}), skulk_hash(world, nullptr),
        skulk_set_key(world, agent("sentry"), "spot", &odd), skulk_list_agents(world, nullptr, 4, &count),
        skulk_restore(world, nullptr, 4), skulk_create_world(pack, nullptr, &world),
        skulk_read_port(nullptr, "a", nullptr)})
    EXPECT_EQ(result, SKULK_ERROR_ARGUMENT);
  EXPECT_EQ(hash(world), before);
  def = {};
  EXPECT_THAT(skulk_create_world(pack, &def, &world),
              IsRefused(SKULK_ERROR_ARGUMENT, "skulk_default_world_def"));
}

TEST_F(CApi, RestoresOnlyAWholeState) {
  start(yard_with_a_guard);
  ASSERT_OK(skulk_spawn(world, "rat", {}, 0, nullptr));
  const std::string saved = bytes_from(skulk_save);
  run(1.0 / 60);
  const std::uint64_t expected = hash(world);
  EXPECT_THAT(skulk_restore(world, saved.data(), saved.size() - 9),
              IsRefused(SKULK_ERROR_DATA, "cut short, by 9 bytes"));
  EXPECT_EQ(hash(world), expected);
  ASSERT_OK(skulk_restore(world, saved.data(), saved.size()));
  run(1.0 / 60);
  EXPECT_EQ(hash(world), expected);
}

TEST_F(CApi, WorldsOnTheirOwnThreadsShareNothingThatChanges) {
  start(std::string(yard_with_a_guard) +
        R"(<spawner id="nest"><wave archetype="rat" count="30"/></spawner>)");
  run(3);
  std::array<std::uint64_t, 4> hashes{};
  {
    std::vector<std::jthread> threads;
    for (std::uint64_t& own : hashes) {
      threads.emplace_back([&] {
        skulk_world other{};
        skulk_create_world(pack, &def, &other);
        if (&own == hashes.data()) skulk_spawn(other, "dog", {}, 0, nullptr);
        for (int step = 0; step < 180; ++step) skulk_step(other);
        skulk_hash(other, &own);
        skulk_destroy_world(other);
      });
    }
  }
  EXPECT_THAT(hashes, ElementsAre(testing::Ne(hash(world)), hash(world), hash(world), hash(world)));
}

}  // namespace
}  // namespace skulk
