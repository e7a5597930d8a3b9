#include "editors/model/commands/selection_commands.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class BlockoutTools : public LevelFixture {
 protected:
  [[nodiscard]] float walk(Vec3 from, Vec3 to) const {
    settle();
    const NavPath* path = level().navigation.query()->find_path(from, to);
    return path != nullptr ? path->length() : infinity;
  }
};

constexpr auto high_deck = R"(<box id="deck" position="0 1.5 -8" size="12 3 8"/>)";
constexpr auto square_room =
    R"(<wall id="room" closed="true"><point position="-6 0 -6"/><point position="6 0 -6"/><point position="6 0 6"/><point position="-6 0 6"/></wall>)";

TEST_F(BlockoutTools, StairsAndRampsRiseToTheEdgeOfTheFloorThatTheDragEndsOn) {
  for (const BlockType* type : std::array<const BlockType*, 2>{&stairs_type, &ramp_type}) {
    open(high_deck);
    use_tool(*type);
    drag({0, 0, 4}, {0, 3, -7});
    EXPECT_EQ(selected()[type->size], Vec3(2, 3, 8));
    EXPECT_EQ(selected()[type->position], Vec3(0, 1.5F, 0));
    EXPECT_NEAR(walk({0, 0, 6}, {0, 3, -8}), 14.5, 0.4);
    EXPECT_EQ(bench->history.position(), 1);
  }
}

TEST_F(BlockoutTools, ACylinderTakesTheChosenHeightAndEscapeDropsIt) {
  open("");
  use_tool(cylinder_type);
  choose("Height", "6 m");
  tools().press(at({0, 0, 0}));
  tools().move(at({3, 0, 3}));
  tools().escape();
  EXPECT_THAT(level().scene.shapes(), SizeIs(1));
  drag({0, 0, 0}, {4, 0, 4});
  EXPECT_EQ(selected()[cylinder_type.size], Vec3(4, 6, 4));
}

TEST_F(BlockoutTools, AWallClosesOnItsFirstPointAndADoorwayOpensIt) {
  open("");
  use_tool(wall_type);
  for (const Vec3 corner : {Vec3(-6, 0, -6), {6, 0, -6}, {6, 0, 6}, {-6, 0, 6}, {-6, 0, -6}}) click(corner);
  EXPECT_TRUE(selected()[wall_type.closed]);
  EXPECT_EQ(walk({0, 0, 0}, {0, 0, 10}), infinity);

  use_tool(doorway_type);
  click({0.05F, 1, 6.2F});
  EXPECT_EQ(selected()[doorway_type.position], Vec3(0, 0, 6));
  EXPECT_NEAR(walk({0, 0, 0}, {0, 0, 10}), 10, 0.05);
  EXPECT_EQ(bench->history.position(), 2);
}

TEST_F(BlockoutTools, ADoorwayStaysInItsWallAndIsWidenedByItsGrip) {
  open(square_room);
  use_tool(doorway_type);
  click({0, 1, 6.2F});
  drag({0, 0, 6}, {3, 0, 8});
  EXPECT_EQ(selected()[doorway_type.position], Vec3(3, 0, 6));
  drag(grip("width", 1), grip("width", 1) + Vec3(0.5F, 0, 0));
  EXPECT_FLOAT_EQ(selected()[doorway_type.width], 2.6F);
}

TEST_F(BlockoutTools, ASideIsPushedWithItsDoorwayAndTheHeightIsPulled) {
  open(replace_all(square_room, "</wall>", "<doorway position='6 0 3'/></wall>"));
  select({"room"});
  drag(grip("this side", 1), grip("this side", 1) + Vec3(2, 0, 0));
  EXPECT_THAT(points_of(object("room")),
              ElementsAre(Vec3(-6, 0, -6), Vec3(8, 0, -6), Vec3(8, 0, 6), Vec3(-6, 0, 6), Vec3(8, 0, 3)));
  drag(grip("height"), grip("height") + up * 1.5F);
  EXPECT_EQ(object("room")[wall_type.height], 4.5F);
}

TEST_F(BlockoutTools, AnExtrusionFollowsAConcaveOutline) {
  open("");
  use_tool(extrusion_type);
  choose("Height", "2 m");
  for (const Vec3 corner : {Vec3(0, 0, 0), {10, 0, 0}, {10, 0, 4}, {4, 0, 4}, {4, 0, 10}, {0, 0, 10}})
    click(corner);
  tools().confirm();
  const auto height_at = [&](float x, float z) {
    return level().scene.cast({{x, 9, z}, -up}, 20, LevelScene::Matter::solid)->position.y;
  };
  EXPECT_NEAR(height_at(2, 8), 2, 1e-3);
  EXPECT_NEAR(height_at(8, 8), 0, 1e-3);
}

TEST_F(BlockoutTools, ACornerSnapsToAnotherSolidsVertex) {
  open(
      R"(<box id="a" position="-6 1 0" size="2 2 2"/><box id="b" position="5.13 1.37 2.21" size="2 2.74 2"/>)");
  level().snapping.to_vertices = true;
  select({"a"});
  drag({-6, 1, 0}, {4.13F, 2.74F, 3.21F});
  const Bounds moved = level().scene.bounds_of(object("a").handle);
  EXPECT_THAT(moved.corners(), Contains(IsNear(Vec3(4.13F, 2.74F, 3.21F), 1e-3)));

  use_tool(marker_type);
  click({6.2F, 2.74F, 1.25F});
  EXPECT_THAT(selected()[marker_type.position], IsNear(Vec3(6.13F, 2.74F, 1.21F), 1e-3));
}

TEST_F(BlockoutTools, SurfaceSnappingClimbsOntoADeckAndWithoutItHeightIsKept) {
  open(std::string(high_deck) + R"(<marker id="m" position="0 0 8"/>)");
  drag({0, 0, 8}, {0, 3, -8});
  EXPECT_EQ(object("m")[marker_type.position], Vec3(0, 3, -8));
  level().snapping.to_surfaces = false;
  drag({0, 3, -8}, {10, 3, 5});
  EXPECT_EQ(object("m")[marker_type.position], Vec3(10, 3, 5));
}

TEST_F(BlockoutTools, TheLocalGizmoMovesAlongTheObjectsOwnAxis) {
  open(R"(<marker id="m" rotation="0 90 0"/>)");
  select({"m"});
  tools().use_gizmo({GizmoMode::move, true});
  drag({0, 0, -3}, {0, 0, -5});
  EXPECT_EQ(object("m")[marker_type.position], Vec3(0, 0, -2));
}

TEST_F(BlockoutTools, InTheFrontViewADragMovesUpAndAcross) {
  open(R"(<marker id="m" position="0 1 5"/>)");
  level().camera.take_view(Camera::View::front);
  drag({0, 1, 5}, {3, 4, 5});
  EXPECT_EQ(object("m")[marker_type.position], Vec3(3, 4, 5));
}

}  // namespace
}  // namespace skulk
