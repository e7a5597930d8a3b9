#include "tests/support/brains.h"
#include "tests/support/game_fixture.h"
#include "tests/support/stick_figure.h"

namespace skulk {
namespace {

class StarterGame : public GameFixture {
 protected:
  void begin(std::string_view tree, std::string_view objects) {
    std::filesystem::copy(
        Path(SKULK_SOURCE_DIR) / "samples/starter", files.path,
        std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
    files.write("behaviours/guard.xml", tree_file(tree));
    start(objects);
  }

  template <class Item>
  std::vector<Item> list_for(const char* name, skulk_result (*function)(skulk_world, skulk_agent, Item*,
                                                                        std::uint32_t, std::uint32_t*)) {
    std::vector<Item> items(64);
    std::uint32_t count = 0;
    EXPECT_OK(function(world, agent(name), items.data(), 64, &count));
    items.resize(count);
    return items;
  }
};

TEST_F(StarterGame, ListsEachArchetypeOnceAsTheTableHasIt) {
  begin("<AlwaysSuccess/>", R"(<agent id="giant" archetype="guard" height="3"/>)");
  std::multimap<std::string, float> heights;
  for (const skulk_archetype& each : list(skulk_list_archetypes)) {
    heights.emplace(each.name, each.height);
    EXPECT_OK(skulk_spawn(world, each.name, {5, 0, 5}, 0, nullptr));
  }
  EXPECT_EQ(heights.count("guard"), 1);
  EXPECT_THAT(heights, AllOf(Contains(testing::Pair("guard", 1.8F)), Contains(testing::Pair("rat", 0.35F))));
}

TEST_F(StarterGame, GivesParametersAndWhatEachLayerPlays) {
  begin(
      R"(<Sequence><MoveTo target="0 0 4"/><Repeat num_cycles="2"><PlayClip clip="attack-1"/></Repeat><Sleep msec="60000"/></Sequence>)",
      R"(<agent id="sentry" archetype="guard"/>)");
  run(1);
  const skulk_parameter forward = list_for("sentry", skulk_list_parameters).at(0);
  EXPECT_STREQ(forward.name, "forward");
  EXPECT_NEAR(forward.value, 2, 0.05);
  std::set<std::pair<std::string, std::uint32_t>> upper;
  for (int moment = 0; moment < 50; ++moment) {
    run(0.1);
    const std::vector<skulk_motion> motions = list_for("sentry", skulk_list_motions);
    ASSERT_THAT(motions, SizeIs(3));
    EXPECT_STREQ(motions[0].name, "move");
    EXPECT_EQ(motions[0].action, 0);
    upper.emplace(motions[1].name, motions[1].action);
  }
  EXPECT_THAT(upper, ElementsAre(testing::Pair("", 0), testing::Key("attack-1"), testing::Key("attack-1")));
}

TEST_F(StarterGame, GivesTheRestPoseAtTheOriginAndAtTheAgentsSize) {
  begin("<AlwaysSuccess/>", R"(<agent id="man" archetype="guard" position="4 0 4" rotation="0 90 0"/>
    <agent id="giant" archetype="guard" height="3.6"/>)");
  const auto head = [&](const char* name, auto function) {
    const std::vector<skulk_joint> joints = list_for(name, skulk_get_skeleton);
    const auto found = std::ranges::find(joints, std::string_view("head"), &skulk_joint::name);
    return Vec3(std::bit_cast<Mat4>(list_for(name, function).at(found - joints.begin()))[3]);
  };
  const Vec3 rest = head("man", skulk_get_rest_pose);
  EXPECT_LT(glm::distance(rest + Vec3(4, 0, 4), head("man", skulk_get_pose)), 0.1);
  EXPECT_LT(glm::distance(2.0F * rest, head("giant", skulk_get_rest_pose)), 0.001);
}

TEST_F(StarterGame, GivesMorphWeightsAndWhatASpawnedAgentCarries) {
  StickFigure figure;
  figure.targets = {{"smile", {1, 0, 0}}};
  figure.turn("grin", "hips", 1, {{}, {}}).weights["grin"] = {0, 1};
  figure.write(files, "models/stick.gltf");
  files.write("models/rod.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  files.write("animations/stick.anim",
              R"(<animation version="1" model="models/stick.gltf" height="2" play="grin">
    <clip id="grin"/><socket id="rod" joint="hand.L" offset="0 0.25 0" model="models/rod.obj" scale="0.5"/>
    <socket id="spare" joint="head" model="models/rod.obj"/></animation>)");
  files.write("tables/archetypes.csv",
              "id,animation,wears,height\nguard,animations/stick.anim,rod,2\nplayer,,,\n");
  start(R"(<spawner id="s" position="3 0 0" radius="0"><wave archetype="guard" count="1"/></spawner>)");
  run(0.5);
  EXPECT_THAT(list_for("s#1", skulk_get_skeleton), SizeIs(10));
  const std::vector<skulk_morph> morphs = list_for("s#1", skulk_list_morphs);
  ASSERT_THAT(morphs, SizeIs(1));
  EXPECT_EQ(fmt::format("{} {}", morphs[0].mesh, morphs[0].name), "skin smile");
  EXPECT_NEAR(morphs[0].weight, 0.5, 0.04);
  const auto hand = std::bit_cast<Mat4>(list_for("s#1", skulk_get_pose).at(8));
  const std::vector<skulk_held> held = list_for("s#1", skulk_list_held);
  ASSERT_THAT(held, SizeIs(1));
  EXPECT_STREQ(held[0].model, "models/rod.obj");
  EXPECT_THAT(transform_point(std::bit_cast<Mat4>(held[0].transform), up),
              IsNear(origin_of(hand) + 0.75F * up, 1e-4F));
}

}  // namespace
}  // namespace skulk
