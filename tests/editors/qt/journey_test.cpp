#include <QTreeWidget>

#include "editors/qt/tree/tree_canvas.h"
#include "tests/editors/qt/window_fixture.h"

namespace skulk {
namespace {

/// From nothing to a patrolling guard, and back again, with the mouse and keys alone.
class Journey : public WindowFixture {
 protected:
  void make_project() {
    click_button("New project");
    wait_for_dialog();
    type("heist");
    fill("location", qt(home.path.string()));
    wait_for_window();
    settle();
  }

  void import(const Path& model) {
    click_tool("import");
    wait_for_dialog();
    type(qt(absolute_path(model).string()));
    if (QApplication::activePopupWidget() != nullptr) press({"Esc"});
    click_button("Open");
    find("scale");
    wait_for_dialog();
    click_button("Import");
    wait_for_window();
    settle();
  }

  void add_sleep_to_the_patrol() {
    click(find("open-tree"));
    auto& canvas = find<TreeCanvas>();
    QTest::qWait(20);
    click(
        *canvas.viewport(),
        canvas.mapFromScene(qt(
            std::ranges::find(canvas.controller.layout().cards(), "Patrol", &Card::sentence)->box.centre())));
    press({"Space"});
    find("search-popup");
    type("sleep");
    press({"Return"});
    wait_for_window();
    fill("msec", "100");
  }

  void travel(const Path& model, const std::array<Vec3, 3>& points, Vec3 start) {
    make_project();
    auto first_bytes = contents_of(home.path / "heist");
    import(model);

    click_tool("add-route");
    for (const Vec3 point : points) click(point);
    press({"Return"});
    ASSERT_THAT(selected().children, SizeIs(3));
    const std::string route(selected().id());

    click_tool("add-agent");
    click(start);
    ASSERT_EQ(selected()[agent_type.archetype], "guard");
    ASSERT_EQ(selected()[agent_type.route], "");
    click(*find("field:route").findChild<QWidget*>("eyedropper"));
    click(points[1]);
    ASSERT_EQ(selected()[agent_type.route], route);

    click_tool("bake");
    settle();
    add_sleep_to_the_patrol();
    settle();
    EXPECT_FALSE(has_errors(bench().problems()));

    click_tool("play");
    click_tab("Events");
    const auto& events = find<QTreeWidget>("events");
    wait_for([&] { return events.topLevelItemCount() >= 3; }, "the guard to walk its route");
    for (int i = 0; i < 3; ++i)
      EXPECT_EQ(events.topLevelItem(i)->text(2).toStdString(),
                fmt::format("reached point {} of {}", i + 1, route));
    EXPECT_THAT(find<QLabel>("watching").text().toStdString(), HasSubstr("Watching guard"));
    save_screenshot(model.stem().string());
    click_tool("stop");

    press({"Ctrl+S"});
    auto saved = contents_of(home.path / "heist");
    EXPECT_THAT(saved[main_level], AllOf(HasSubstr("<mesh "), HasSubstr("<point "), HasSubstr("<agent ")));
    EXPECT_THAT(saved[guard_tree], HasSubstr("name=\"Patrol\"/>\n      <Sleep msec=\"100\"/>\n"));

    for (int i = 0; i < 6; ++i) press({"Ctrl+Z"});
    EXPECT_EQ(bench().history.position(), 0);
    press({"Ctrl+S"});
    saved = contents_of(home.path / "heist");
    std::erase_if(saved, [&](const auto& file) {
      return file.first.starts_with("models/") && !first_bytes.contains(file.first);
    });
    EXPECT_EQ(saved, first_bytes);
  }

  ScratchFolder home;
};

TEST_F(Journey, OnAnLShapedFloor) {
  home.write("floor.obj", "v -6 0 -6\nv -6 0 6\nv 0 0 6\nv 0 0 0\nv 6 0 0\nv 6 0 -6\nf 1 2 3 4\nf 1 4 5 6\n");
  travel(home.path / "floor.obj", {Vec3(-4, 0, -4), {-2, 0, 4}, {4, 0, -2}}, {-5, 0, 3});
}

TEST_F(Journey, OnRecastDemosNavTest) {
  SKIP_WITHOUT_TEST_DATA();
  travel(test_data("levels/recast/Meshes/nav_test.obj"),
         {Vec3(15, -2.37F, 0), {21, -2.37F, 21}, {21, -2.37F, 8}}, {24, -2.37F, -4});
}

TEST_F(Journey, OnRecastDemosDungeon) {
  SKIP_WITHOUT_TEST_DATA();
  travel(test_data("levels/recast/Meshes/dungeon.obj"), {Vec3(10, 10, 0), {20, 10, 0}, {15, 10, -6}},
         {25, 10, -6});
}

}  // namespace
}  // namespace skulk
