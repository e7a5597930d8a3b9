// Generated links and islands, in the window.

#include <QTreeWidget>

#include "runtime/systems/navmesh/nav_region.h"
#include "tests/editors/qt/window_fixture.h"

namespace skulk {
namespace {

class WindowNavigation : public WindowFixture {
 protected:
  const NavMesh& mesh() {
    settle();
    return *level().navigation.baked()->front().mesh;
  }
};

constexpr auto platforms = R"(<box id="stage" position="-6 1 0" size="8 2 8"/>
                              <box id="plinth" position="6 0.5 0" size="4 1 4"/>)";

TEST_F(WindowNavigation, OneCommandGeneratesLinksAndUndoTakesThemAway) {
  open(platforms);
  EXPECT_THAT(mesh().links(), IsEmpty());
  click_menu({"Navmesh", "Generate drop and jump links"});
  EXPECT_GT(std::ranges::count(mesh().links(), LinkKind::drop, &NavMesh::Link::kind), 20);
  EXPECT_EQ(mesh().islands(), 1U);
  EXPECT_THAT(islands_of(mesh()), SizeIs(3));
  save_screenshot("generated-links");
  press(QKeySequence::Undo);
  EXPECT_THAT(mesh().links(), IsEmpty());
}

TEST_F(WindowNavigation, TheListOfIslandsLeavesOutSmallOnesAndUnreachedOnes) {
  open(platforms);
  click_menu({"Navmesh", "List islands"});
  auto& list = find<QTreeWidget>("islands");
  const auto wait_for_rows = [&](int count) {
    wait_for([&] { return list.topLevelItemCount() == count; }, "the islands");
    EXPECT_EQ(mesh().islands(), static_cast<Index>(count));
  };
  wait_for_rows(3);
  click_row("islands", list.topLevelItem(2)->text(0));
  save_screenshot("islands");
  click_button("Leave out this and smaller ones");
  wait_for_rows(2);
  press(QKeySequence::Undo);
  wait_for_rows(3);

  click_row("islands", list.topLevelItem(1)->text(0));
  click_button("Keep only what can be reached from here");
  wait_for_rows(1);
  EXPECT_NEAR(mesh().polygons().front().centre.y, 2, 0.1);
}

}  // namespace
}  // namespace skulk
