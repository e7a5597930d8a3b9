#include "editors/model/commands/project_commands.h"
#include "editors/model/commands/selection_commands.h"
#include "editors/model/level/shot_preview.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class MarkupTools : public LevelFixture {
 protected:
  [[nodiscard]] float shaded_area(Handle handle) const {
    float area = 0;
    for (const Triangle& face : *level().tracings[handle].ground) area += std::abs(area_normal(face).y) / 2;
    return area;
  }
};

TEST_F(MarkupTools, ALeashIsDraggedOutTiesTheSelectedAgentAndShadesWhatItCanReach) {
  open(
      R"(<box id="fence" position="0 1 -1" size="30 2 1"/><agent id="a" archetype="dog" position="2 0 2"/>)");
  select({"a"});
  use_tool(leash_type);
  drag({0, 0, 0}, {4, 0, 0});
  EXPECT_EQ(selected()[leash_type.radius], 4);
  EXPECT_EQ(object("a")[agent_type.leash], selected().id());
  EXPECT_NEAR(shaded_area(selected().handle), std::numbers::pi * 16 / 2, 1.5);

  drag(grip("radius"), grip("radius") * 1.5F);
  EXPECT_EQ(selected()[leash_type.radius], 6);
  EXPECT_EQ(bench->history.position(), 2);
}

TEST_F(MarkupTools, AConcaveZoneIsDrapedOverWhatLiesInIt) {
  open(R"(<box id="step" position="1 0.5 8" size="6 1 2"/>)");
  use_tool(zone_type);
  for (const Vec3 corner : {Vec3(0, 0, 0), {10, 0, 0}, {10, 0, 4}, {3, 0, 4}, {3, 0, 12}, {0, 0, 12}})
    click(corner);
  tools().confirm();
  EXPECT_NEAR(shaded_area(selected().handle), 40 + 24 + 6, 0.01);
  EXPECT_THAT(level().tracings[selected().handle].legs.back().line, Contains(IsNear(Vec3(0, 1, 8), 0.01)));
  drag(grip("height"), grip("height") + up * 2.0F);
  EXPECT_EQ(selected()[zone_type.height], 5);
}

TEST_F(MarkupTools, AnAgentTakesTheZoneOrLeashThatItIsPutIn) {
  open(R"(<leash id="k" position="-9 0 0"/>)");
  use_tool(zone_type);
  drag({2, 0, -4}, {10, 0, 4});
  const std::string zone(selected().id());
  EXPECT_THAT(points_of(selected()),
              ElementsAre(Vec3(2, 0, -4), Vec3(10, 0, -4), Vec3(10, 0, 4), Vec3(2, 0, 4)));
  use_tool(agent_type, "exorcist");
  click({6, 0, 0});
  EXPECT_EQ(selected()[agent_type.territory], zone);
  use_tool(agent_type, "dog");
  click({-7, 0, 2});
  EXPECT_EQ(selected()[agent_type.leash], "k");
}

TEST_F(MarkupTools, ASpawnerStartsWithAWaveAndItsArrowIsDraggedToATrigger) {
  open(
      R"(<zone id="gate"><point position="5 0 -5"/><point position="15 0 -5"/><point position="10 0 5"/></zone>)");
  use_tool(spawner_type, "rat");
  drag({-8, 0, 0}, {-5, 0, 0});
  EXPECT_EQ(selected()[spawner_type.radius], 3);
  EXPECT_EQ(bench->project[selected().children.at(0)][wave_type.archetype], "rat");
  drag(grip("trigger"), {10, 0, -2});
  EXPECT_EQ(selected()[spawner_type.trigger], "gate");
  EXPECT_EQ(problems(), "");
}

TEST_F(MarkupTools, ARailHangsAboveTheGroundAndIsBentByItsTangents) {
  open(R"(<marker id="m" position="0 0 -10"/>)");
  use_tool(rail_type);
  for (const Vec3 spot : {Vec3(-12, 0, 5), {0, 0, 5}, {12, 0, 5}}) click(spot);
  tools().confirm();
  const Element rail = selected();
  EXPECT_NEAR(level().tracings[rail.handle].length, 24, 0.01);
  const auto camera_at = [&](float share) {
    level().playhead = share * rail[rail_type.seconds];
    return camera_for(previewed_shot(level()).value().shot, {16, 9});
  };
  EXPECT_THAT(camera_at(0.25F).eye(), IsNear(Vec3(-6, 3, 5), 0.01));
  EXPECT_THAT(camera_at(1).forward(), IsNear(Vec3(1, 0, 0), 0.01));

  drag(grip("look at"), {0, 0, -10});
  EXPECT_LT(glm::distance(camera_at(0.1F).project({0, 0, -10}).value(), Vec2(8, 4.5F)), 0.01F);

  click({0, 3, 5});
  drag(grip("bend"), grip("bend") + Vec3(0, 0, 3));
  EXPECT_EQ(selected()[rail_point_type.tangent], Vec3(4, 0, 3));
  EXPECT_GT(level().tracings[rail.handle].length, 24.3);
}

TEST_F(MarkupTools, APointsFacingIsDraggedOutAndBack) {
  open(R"(<route id="r"><point/><point position="0 0 -12"/></route>)");
  click({0, 0, 0});
  drag(grip("face"), {5, 0, 0});
  EXPECT_EQ(selected().given(route_point_type.facing), 90);
  drag(grip("face"), {0, 0, 0});
  EXPECT_EQ(selected().given(route_point_type.facing), std::nullopt);
}

TEST_F(MarkupTools, ALegThatItsWalkerCannotTakeIsRed) {
  open(
      R"(<route id="r" mode="once"><point position="0 0 -9"/><point position="0 0 9"/></route><agent id="a" archetype="rat" position="0 0 -9" route="r"/>)");
  ASSERT_TRUE(set_area_cost(*bench, area_kinds_of(bench->project).at(1), "rat", "2"));
  use_tool(area_type, "water");
  drag({-21, 0, -2}, {21, 0, 2});
  const auto shows_red = [&] {
    settle();
    return std::ranges::count(tools().overlay().strokes, colours::error, &Overlay::Stroke::colour) > 0;
  };
  EXPECT_FALSE(shows_red());
  set("a", "archetype", "guard");
  EXPECT_TRUE(shows_red());
  EXPECT_THAT(problems(), HasSubstr("unreachable from point 1 for 'guard'"));
}

TEST_F(MarkupTools, ABlockerCutsTheWayAndALinkMendsIt) {
  open("");
  const auto is_open = [&](float from, float to) {
    settle();
    return level().navigation.query()->find_path(Vec3(0, 0, from), Vec3(0, 0, to)) != nullptr;
  };
  use_tool(blocker_type);
  drag({-21, 0, -1}, {21, 0, 1});
  EXPECT_FALSE(is_open(-9, 9));

  use_tool(link_type);
  choose("Direction", "one-way");
  click({0, 0, -3});
  click({0, 0, 3});
  EXPECT_TRUE(is_open(-9, 9));
  EXPECT_FALSE(is_open(9, -9));
  EXPECT_EQ(level().navigation.baked()->front().bake.tiles_rebuilt, 0);
  delete_selection(*bench);
  EXPECT_FALSE(is_open(-9, 9));
}

TEST_F(MarkupTools, ALightHangsOverTheSpotAndLightsTheView) {
  open("");
  use_tool(light_type);
  drag({1, 0, 1}, {6, 0, 1});
  const Overlay::Lamp lamp = tools().overlay().lamps.at(0);
  EXPECT_EQ(lamp.position, Vec3(1, 2, 1));
  EXPECT_EQ(lamp.radius, 5);
}

TEST_F(MarkupTools, TheSceneHasFollowedAnEditBeforeTheSelectionTellsOfIt) {
  open("<marker id='m'/>");
  select({"m"});
  const Handle marker = object("m").handle;
  std::vector<bool> was_in_scene;
  const Subscription listening = bench->selection.changed.subscribe(
      [&] { was_in_scene.push_back(level().scene.markup().contains(marker)); });
  bench->history.apply("Delete", [&](Transaction& edit) { edit.remove(marker); });
  bench->history.undo();
  EXPECT_THAT(was_in_scene, ElementsAre(false, true));
}

}  // namespace
}  // namespace skulk
