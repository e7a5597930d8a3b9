#include "editors/model/commands/property_binding.h"
#include "editors/model/commands/selection_commands.h"
#include "editors/model/tools/grips.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

using LevelTools = LevelFixture;

constexpr auto crate = R"(<box id="crate" position="0 1 0" size="2 2 2"/>)";
constexpr auto triangle_route =
    R"(<route id="r"><point position="-8 0 0"/><point position="8 0 0"/><point position="0 0 10"/></route>)";

TEST_F(LevelTools, ARouteIsDrawnOnSurfacesAsOneUndoStep) {
  open(R"(<box id="deck" position="10 1 0" size="6 2 6"/>)");
  const std::string before = text_of();
  use_tool(route_type);
  for (const Vec3 point : {Vec3(-5, 0, 0), Vec3(10, 2, 0), Vec3(1, 0, 1)}) click(point);
  tools().step_back();
  click({0.05F, 0, 7.95F});
  tools().confirm();
  EXPECT_THAT(points_of(selected()), ElementsAre(Vec3(-5, 0, 0), Vec3(10, 2, 0), Vec3(0, 0, 8)));
  EXPECT_EQ(tools().tool_name(), "");
  bench->history.undo();
  EXPECT_EQ(text_of(), before);
}

TEST_F(LevelTools, EscapeDropsAnUnfinishedRoute) {
  open("");
  use_tool(route_type);
  click({1, 0, 1});
  tools().escape();
  tools().escape();
  EXPECT_EQ(tools().tool_name(), "");
  EXPECT_EQ(bench->history.position(), 0);
}

TEST_F(LevelTools, PointsAreDraggedInsertedAndDeleted) {
  open(triangle_route);
  drag({8, 0, 0}, {8, 0, -4});
  drag({0, 0, -2}, {0, 0, -9});
  click({0, 0, 10});
  delete_selection(*bench);
  EXPECT_THAT(points_of(object("r")), ElementsAre(Vec3(-8, 0, 0), Vec3(0, 0, -9), Vec3(8, 0, -4)));
  EXPECT_EQ(bench->history.position(), 3);
}

TEST_F(LevelTools, ARouteShowsThePathThatWillBeWalked) {
  open(std::string(triangle_route) + R"(<box id="wall" position="0 1 0" size="1 2 8"/>)");
  const Leg& leg = level().tracings[object("r").handle].legs.at(0);
  EXPECT_GT(leg.length, 18);
  EXPECT_THAT(tools().overlay().ribbons, Contains(testing::Field(&Overlay::Ribbon::points, leg.line)));
}

TEST_F(LevelTools, AnAgentDroppedOnARouteTakesItAndADragAimsIt) {
  open(triangle_route);
  use_tool(agent_type, "guard");
  drag({3, 0, 0}, {9, 0, 0});
  EXPECT_EQ(selected()[agent_type.route], "r");
  EXPECT_EQ(selected()[agent_type.position], Vec3(3, 0, 0));
  EXPECT_EQ(selected()[agent_type.rotation], Vec3(0, 90, 0));
}

TEST_F(LevelTools, TheEyedropperSetsAReferenceAndDeletingClearsIt) {
  open(std::string(triangle_route) + R"(<agent id="a" archetype="guard" position="0 0 -9"/>)");
  PropertyBinding(*bench, {object("a").handle}, agent_type.route).pick_in_level();
  click({3, 0, 0});
  EXPECT_EQ(object("a")[agent_type.route], "r");
  select({"r"});
  delete_selection(*bench);
  EXPECT_EQ(object("a")[agent_type.route], "");
}

TEST_F(LevelTools, ABoxIsDraggedOutAndRebakes) {
  open("");
  use_tool(box_type);
  drag({-2, 0, -3}, {4, 0, 1});
  EXPECT_EQ(selected()[box_type.size], Vec3(6, 2, 4));
  EXPECT_EQ(selected()[box_type.position], Vec3(1, 1, -1));
  settle();
  EXPECT_GT(level().navigation.query()->find_path(Vec3(-5, 0, -1), Vec3(7, 0, -1))->length(), 13);
}

TEST_F(LevelTools, ClicksAndBoxesSelect) {
  open(std::string(crate) + R"(<marker id="m" position="5 0 0"/><marker id="far" position="15 0 0"/>)");
  click({0, 2, 0});
  EXPECT_EQ(selected().id(), "crate");
  click({15, 0, 0}, true);
  EXPECT_THAT(bench->selection.handles(), SizeIs(2));
  drag({-6, 0, -8}, {9, 0, 6});
  EXPECT_THAT(bench->selection.handles(), ElementsAre(object("crate").handle, object("m").handle));
}

TEST_F(LevelTools, TheGizmoMovesAlongOneAxisAndEscapeCancels) {
  open(R"(<marker id="m" position="0 1 0"/>)");
  select({"m"});
  drag({3, 1, 0}, {7.1F, 1, 0});
  EXPECT_EQ(object("m")[marker_type.position], Vec3(4, 1, 0));

  tools().press(at({4, 1, 3}));
  tools().move(at({4, 1, 6}));
  EXPECT_EQ(object("m")[marker_type.position], Vec3(4, 1, 3));
  tools().escape();
  EXPECT_EQ(object("m")[marker_type.position], Vec3(4, 1, 0));
  EXPECT_EQ(bench->history.position(), 1);
}

TEST_F(LevelTools, TheGizmoRotatesAndScales) {
  open(crate);
  select({"crate"});
  tools().use_gizmo({GizmoMode::scale});
  drag({3, 1, 0}, {6, 1, 0});
  EXPECT_EQ(object("crate")[box_type.size], Vec3(4, 2, 2));
  tools().use_gizmo({GizmoMode::rotate});
  const float ring = Gizmo::of(level(), tools().gizmo())->length * 0.85F;
  drag(up + direction_of(45) * ring, up + direction_of(76) * ring);
  EXPECT_EQ(object("crate")[box_type.rotation], Vec3(0, 30, 0));
}

TEST_F(LevelTools, AFaceIsPulledAndItsOppositeStays) {
  open(R"(<box id="hall" position="0 1 0" size="12 2 12"/>)");
  select({"hall"});
  drag({6, 1, 0}, {8, 1, 0});
  EXPECT_EQ(object("hall")[box_type.size], Vec3(14, 2, 12));
  EXPECT_EQ(object("hall")[box_type.position], Vec3(1, 1, 0));
}

TEST_F(LevelTools, ADuplicatedAgentFollowsItsDuplicatedRoute) {
  open();
  select({"sentry", "round"});
  duplicate_selection(*bench);
  EXPECT_EQ(selected()[agent_type.route], bench->project[bench->selection.handles()[1]].id());
  EXPECT_NE(selected()[agent_type.route], "round");
}

TEST(Camera, ARayGoesThroughItsPixelAndZoomKeepsItsTarget) {
  for (const bool orthographic : {false, true}) {
    Camera camera{.orthographic = orthographic};
    const Vec3 target = intersect_plane(camera.ray({300, 500}), Vec3(0), up).value();
    camera.zoom(0.5F, target);
    EXPECT_LT(glm::distance(camera.project(target).value(), Vec2(300, 500)), 0.05F);
  }
}

}  // namespace
}  // namespace skulk
