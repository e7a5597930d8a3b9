#include <QComboBox>
#include <QDockWidget>
#include <QTreeWidget>

#include "editors/model/level/game_view.h"
#include "editors/model/level/slicing.h"
#include "editors/model/scene/ground_tint.h"
#include "editors/qt/level/heightmap_dialog.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/sample_copy.h"

namespace skulk {
namespace {

/// Counts clicks, drags, wheel turns and key presses.
class GestureCounter final : public QObject {
 public:
  GestureCounter() { qApp->installEventFilter(this); }
  bool eventFilter(QObject* receiver, QEvent* event) override {
    const bool is_press = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::Wheel;
    count += receiver->isWindowType() && (is_press || event->type() == QEvent::KeyRelease) ? 1 : 0;
    return false;
  }
  int count = 0;
};

class Buildings : public WindowFixture {
 protected:
  void picture(const std::string& name) {
    settle();
    save_screenshot(name);
  }
  /// The point of the level that is seen first, straight down from the slice.
  [[nodiscard]] Vec3 ground_at(float x, float z) const {
    return level()
        .scene.cast({{x, std::min(level().slice.cut, 500.0F), z}, -up}, 1000, LevelScene::Matter::drawn)
        .value()
        .position;
  }
  [[nodiscard]] bool leads(Vec3 from, Vec3 to) {
    settle();
    return level().navigation.query()->find_path(from, to, {}) != nullptr;
  }
  void show_ground_floor() {
    const auto& list = find<QComboBox>("storey");
    choose("storey", list.itemText(list.count() - 1));
  }
  void open_sample(const std::string& name) {
    if (window->workspace() != nullptr)
      click_menu({"File", "Close project"});  // Windows keeps its open files
    wait_for([this] { return window->workspace() == nullptr; }, "the project to close");
    copy_sample(name, files);
    open();
  }
  void open_map(const Path& model, std::string_view attributes, std::string_view parts = "") {
    std::filesystem::copy(test_data(model).parent_path(), files.path / "models");
    files.write_level(fmt::format(R"(<mesh id="map" file="models/{}" {}>{}</mesh>)",
                                  model.filename().string(), attributes, parts));
    open();
  }

  /// Two spots on the storey that is shown, in sight of the camera and with a floor over them, and a way
  /// between.
  std::optional<std::array<Vec3, 2>> covered_spots() {
    std::vector<NavMesh::Polygon> polygons;
    const NavMesh& mesh = level().navigation.query()->mesh();
    std::ranges::copy_if(mesh.polygons(), std::back_inserter(polygons), [&](const NavMesh::Polygon& polygon) {
      const Vec3 spot = polygon.centre;
      const auto seen = surface_at(level(), level().camera.ray(level().camera.project(spot).value()));
      return spot.y > level().slice.bottom() && spot.y < level().slice.cut - 1 && seen &&
             glm::distance(seen->position, spot) < 0.6F &&
             level().scene.cast({spot + up * 100.0F, -up}, 98, LevelScene::Matter::drawn);
    });
    std::ranges::sort(polygons, std::greater(), &NavMesh::Polygon::area);
    for (const NavMesh::Polygon& first : polygons) {
      for (const NavMesh::Polygon& second : polygons) {
        const float apart = glm::distance(first.centre, second.centre);
        if (apart > 3 && apart < 14 && leads(first.centre, second.centre) &&
            leads(second.centre, first.centre))
          return std::array{first.centre, second.centre};
      }
    }
    return std::nullopt;
  }

  /// The camera only frames the storey, from outside.
  void stage_an_encounter_downstairs(const std::string& name) {
    const Camera camera = level().camera;
    ASSERT_GT(level().navigation.storeys().size(), 1);
    find("viewport").setFocus();
    while (shown_storey(level()) != 0) press(Qt::Key_PageDown);
    for (press(Qt::Key_F); !covered_spots() && level().slice.is_on(); press(Qt::Key_F)) press(Qt::Key_PageUp);
    const auto [post, lair] = covered_spots().value();
    press(Qt::Key_P);
    click(post);
    click(lair);
    press(Qt::Key_Return);
    press(Qt::Key_G);
    click(post);
    const std::string guard(selected().id());
    take_from_shelf("Spots", "Add player");
    click(lair);
    picture(name);
    EXPECT_THAT(as_text(bench().problems()), Not(HasSubstr("main.level")));
    EXPECT_NEAR(object(guard)[agent_type.position].y, post.y, 0.5);
    EXPECT_EQ(level().camera.yaw, camera.yaw);

    press(Qt::Key_F4);
    PlayControl& play = bench().level()->play;
    wait_for([&] { return level().is_in_game; }, "Play to start");
    const State& state = play.session()->world().state();
    const Index player = play.session()->world().loaded_level().lookup->player;
    const float health = state.vitals[player].attributes[0];
    for (int second = 0; second < 40 && state.vitals[player].attributes[0] == health; ++second)
      play.skip(steps_per_second);
    EXPECT_LT(state.vitals[player].attributes[0], health);
    EXPECT_TRUE(cutaway_of(level()).slice.is_on());
    save_screenshot(name + "-play");
  }
};

/// docs/house-tutorial.md, step by step and with the mouse alone. Its screenshots are that page's pictures.
TEST_F(Buildings, AThreeStoreyHouseOnAHillsideTakesUnderSixtyGestures) {
  files.write_level("");
  open();
  const GestureCounter gestures;
  take_from_shelf("Building", "Add terrain");
  drag({-16, 0, -16}, {16, 0, 16});
  take_from_shelf("Building", "Sculpt terrain");
  choose("option:Radius", "16 m");
  drag({-14, 0, -10}, {2, 0, -15});

  take_from_shelf("Building", "Add room");
  const Vec3 front = ground_at(4, 4);
  drag(front, front - Vec3(9, 0, 8));
  const Handle room = selected().handle;
  const float floor = floor_of(bench().project.elements(), selected());
  int before = gestures.count;
  const Vec3 side = grip("this side", 3);
  drag(side, side + Vec3(2, 0, 0));
  EXPECT_EQ(gestures.count - before, 1);
  EXPECT_NEAR(line_of(bench().project.elements(), bench().project[room])[0].x, 6,
              0.3);  // a pixel may tip it a grid line

  take_from_shelf("Blockout", "Add doorway");
  choose("option:Opening", "Window");
  for (const Vec3 spot : {Vec3(-3, 1.5F, 4.125F), {4, 1.5F, 4.125F}, {6.125F, 1.5F, 2}})
    click(spot + up * floor, Qt::ShiftModifier);
  click({6.125F, floor + 1.5F, -2});
  settle();
  show_ground_floor();
  take_from_shelf("Blockout", "Add stairs");
  drag({-3, floor, -2.75F}, {2, floor, -2.75F});
  picture("house-ground-floor");

  before = gestures.count;
  click({3, floor, 0});
  click_tool("add-storey");
  EXPECT_EQ(gestures.count - before, 2);
  click_tool("add-storey");
  click({-0.5F, floor + 7.5F, -2.75F});
  EXPECT_EQ(selected().tag, "stairs");
  click_menu({"Edit", "Delete"});
  take_from_shelf("Building", "Add roof");
  click({3, floor + 6, 0});
  take_from_shelf("Blockout", "Add doorway");
  choose("option:Opening", "Door");
  click({0.5F, floor + 1, 4.125F});
  click_menu({"View", "All storeys"});
  picture("house");

  EXPECT_LT(gestures.count, 60);
  RecordProperty("gestures", gestures.count);
  EXPECT_EQ(as_text(bench().problems()), "");
  EXPECT_THAT(level().navigation.storeys(), SizeIs(testing::Ge(3)));
  const Vec3 attic(4, floor + 6, 2);
  EXPECT_TRUE(leads(ground_at(10, 12), attic));
  EXPECT_GT(ground_at(0, 0).y, floor + 11);
  EXPECT_GT(ground_at(-6, -5).y, floor + 0.5F);

  find("viewport").setFocus();
  press(Qt::ALT | Qt::Key_2);
  picture("house-plan");
  press(Qt::ALT | Qt::Key_1);
  press(Qt::ALT | Qt::Key_Z);
  picture("x-ray");
  press(Qt::ALT | Qt::Key_3);
  picture("side-view");
  press(Qt::SHIFT | Qt::Key_Z);
  press(Qt::ALT | Qt::Key_1);
  picture("wireframe");
  press(Qt::SHIFT | Qt::Key_Z);
  press(Qt::SHIFT | Qt::Key_F4);
  click(ground_at(5, 12));
  wait_for([&] { return level().is_in_game; }, "the walk to start");
  picture("first-person");
  EXPECT_NEAR(level().camera.eye().y, ground_at(5, 12).y + 1.6, 0.1);
  const float yaw = level().camera.yaw;
  for (const int x : {0, 20, 40})
    QTest::mouseMove(&find("viewport"), find("viewport").rect().center() + QPoint(x, 0));
  wait_for([&] { return level().camera.yaw != yaw; }, "the mouse to turn the camera");
}

TEST_F(Buildings, AnEncounterIsBuiltAndPlayedOnALowerFloorOfAShippedMap) {
  SKIP_WITHOUT_TEST_DATA();
  open_map("levels/cube2-pandora/pandora.obj", R"(scale="0.05")");
  stage_an_encounter_downstairs("pandora");
}

TEST_F(Buildings, AnEncounterIsBuiltAndPlayedOnALowerFloorOfATrenchBroomLevel) {
  SKIP_WITHOUT_TEST_DATA();
  open_map(
      "levels/trenchbroom/level.obj", R"(scale="0.04")",
      R"(<part material="flags/trigger" use="ignored"/><part material="flags/clip" use="solid"/><part material="flags/unused" use="solid"/>)");
  stage_an_encounter_downstairs("trenchbroom");
}

TEST_F(Buildings, TheManorOpensWithFewLabelsAndItsGroundFloorIsEditedAlone) {
  open_sample("village");
  picture("village-opened");
  open_sample("manor");
  picture("manor-opened");
  EXPECT_LT(bench().level()->tools.overlay().labels.size(), 12);
  show_ground_floor();
  picture("storeys");
  const Overlay overlay = bench().level()->tools.overlay();
  for (const Overlay::Dot& dot : overlay.dots)
    EXPECT_LT(dot.position.y, level().navigation.storeys()[1].floor - 0.3F);
  const Vec3 indoors = covered_spots().value()[0];
  press(Qt::ALT | Qt::Key_2);
  take_from_shelf("Spots", "Add marker");
  click(indoors);
  EXPECT_NEAR(selected()[marker_type.position].y, indoors.y, 0.3);
  picture("plan-view");
}

TEST_F(Buildings, GroundThatHasALegendIsDrawnInTheLegendsColours) {
  open(R"(<agent id="a" archetype="guard" position="0 0 -15" rotation="0 180 0"/>)");
  find("viewport").setFocus();
  press(Qt::SHIFT | Qt::Key_X);
  picture("legend");
  const Vec3 wanted = components(bench().level()->tools.overlay().legend.at(0).second);
  QTest::qWait(300);
  const QColor seen = find("viewport").grab().toImage().pixelColor(pixel_of({5.5F, 0, 5.5F}));
  EXPECT_THAT(Vec3(seen.redF(), seen.greenF(), seen.blueF()), IsNear(wanted, 0.1));
}

TEST_F(Buildings, APlanKeepsItsScaleAndItsPanelThroughAProblemAndItsFix) {
  open(
      R"(<box id="wall" position="0 2 0" size="8 4 1"/><rail id="rail"><point position="0 6 -5"/><point position="0 6 5"/></rail>)");
  find("viewport").setFocus();
  press(Qt::ALT | Qt::Key_2);
  const float scale = level().camera.metres_per_pixel({});
  const float height = level().camera.size.y;
  bench().history.apply("",
                        [&](Transaction& edit) { edit.set_text(object("wall").handle, "size", "8 10 1"); });
  wait_for([&] { return level().camera.size.y < height - 100; }, "the panel to open for a problem");
  EXPECT_NEAR(level().camera.metres_per_pixel({}), scale, 1e-5);

  // A second problem, so that the list stays open after the fix.
  bench().history.apply("",
                        [&](Transaction& edit) { edit.set_text(object("rail").handle, "seconds", "long"); });
  settle();
  auto& problems = find<QTreeWidget>("problems");
  click_row("problems", problems.findItems("Lift it clear", Qt::MatchExactly, 2).at(0)->text(0), 2);
  settle();
  EXPECT_THAT(as_text(bench().problems()), Not(HasSubstr("passes through")));
  EXPECT_FALSE(problems.visibleRegion().isEmpty());

  run_command("Door");
  EXPECT_EQ(bench().level()->tools.tool_name(), "door");
  press(QKeySequence::Save);
  EXPECT_FALSE(bench().has_unsaved_edits());
  EXPECT_EQ(bench().level()->tools.tool_name(), "door");
}

TEST_F(Buildings, AHeightmapIsOfferedForTheOnlyLandscape) {
  files.write("hill.raw", std::string("\0\0\xff\xff\0\0\xff\xff", 8));
  files.write_level(R"(<terrain id="land" scale="2 1 2"/>)");
  open();
  show_heightmap_dialog(*window, level(), files.path / "hill.raw");
  wait_for_dialog();
  save_screenshot("heightmap");
  click_button("Import");
  wait_for_window();
  EXPECT_THAT(level().scene.shapes(), SizeIs(1));
  EXPECT_NEAR(ground_at(0.5F, 0.5F).y, 1.55, 0.05);
}

TEST_F(Buildings, ANoticeIsShownWholeBesideATree) {
  files.write_level("");
  open();
  window->workspace()->open(*bench().project.document(guard_tree));
  PaneArea& panes = *window->workspace()->panes;
  panes.move_to_other_side(*panes.active());
  settle();
  const auto& notice = find<QLabel>("notice");
  EXPECT_GE(notice.visibleRegion().boundingRect().width(),
            notice.fontMetrics().horizontalAdvance(notice.text()));
}

TEST_F(Buildings, AProjectReopensWithItsTabs) {
  files.write("levels/second.level", fmt::format("<level version=\"1\">{}</level>", ground_box));
  open("");
  const auto tabs = [&] {
    std::vector<std::string> paths;
    for (const Pane* pane : window->workspace()->panes->panes()) paths.push_back(pane->document.path);
    return paths;
  };
  for (const char* path : {"levels/second.level", guard_tree})
    window->workspace()->open(*bench().project.document(path));
  open();
  EXPECT_THAT(tabs(), ElementsAre(main_level, "levels/second.level", guard_tree));
  EXPECT_EQ(bench().level()->document.path, "levels/second.level");
  PaneArea& panes = *window->workspace()->panes;
  EXPECT_EQ(panes.active()->document.path, guard_tree);

  panes.remove(*panes.panes().front());
  std::filesystem::remove(files.path / guard_tree);
  open();
  EXPECT_THAT(tabs(), ElementsAre("levels/second.level"));
}

TEST_F(Buildings, WhatIsSlicedAwayCastsNoShadow) {
  open(R"(<box id="deck" position="0 6 0" size="12 0.5 12"/>)");
  window->workspace()->commands["quality-best"]->trigger();
  const auto brightness_at = [&](Vec3 spot) {
    QTest::qWait(300);
    return find("viewport").grab().toImage().pixelColor(pixel_of(spot)).lightness();
  };
  const Vec3 shaded(2.5F, 0, -2.5F);
  const Vec3 sunny(-15.5F, 0, 15.5F);
  level().camera.look_from({20, 8, 40}, {});
  level().view_changed();
  EXPECT_LT(brightness_at(shaded), brightness_at(sunny) - 15);
  slice_at(level(), 2);
  EXPECT_NEAR(brightness_at(shaded), brightness_at(sunny), 8);
  // The pre-pass that this takes leaves no holes in the ground.
  const QImage seen = find("viewport").grab().toImage();
  const int darkest = brightness_at(sunny) - 20;
  for (int step = 0; step < 100; ++step)
    ASSERT_GT(seen.pixelColor(pixel_of({0.5F, 0, static_cast<float>(step) * 0.3F - 15})).lightness(),
              darkest);
}

TEST_F(Buildings, TheWindowMakesRoomAndKeysGoOnlyToTheTabInUse) {
  files.write("levels/second.level", fmt::format("<level version=\"1\">{}</level>", ground_box));
  open(R"(<box id="crate" position="0 0.5 0"/>)");
  Workspace& workspace = *window->workspace();
  const QWidget& problems = find("problems");
  wait_for([&] { return problems.height() < 40; }, "the empty panel to collapse");
  bench().history.apply("", [&](Transaction& edit) { edit.set_text(object("crate").handle, "size", "big"); });
  wait_for([&] { return problems.height() > 120; }, "the panel to open for a problem");
  bench().history.undo();

  QWidget& viewport = find("viewport");
  click({0, 1, 0});
  const int width = viewport.width();
  press(Qt::CTRL | Qt::Key_Space);
  wait_for([&] { return viewport.width() > window->width() - 10; }, "the tab to fill the window");
  press(Qt::CTRL | Qt::Key_Space);
  wait_for([&] { return viewport.width() == width; }, "the panels to come back");

  workspace.open(*bench().project.document(guard_tree));
  for (const QKeySequence& keys :
       {QKeySequence(Qt::Key_Delete), QKeySequence(Qt::Key_End), QKeySequence(Qt::ALT | Qt::Key_2)})
    press(keys);
  EXPECT_NE(level().scene.ids().find("crate"), Handle::none);
  EXPECT_FALSE(level().camera.orthographic);

  click_menu({"View", "Layouts", "AI work"});
  EXPECT_FALSE(workspace.findChild<QDockWidget*>("Debugger")->visibleRegion().isEmpty());
  EXPECT_TRUE(workspace.findChild<QDockWidget*>("Assets")->isHidden());

  click_tab("main");
  press(Qt::ALT | Qt::Key_2);
  workspace.open(*bench().project.document("levels/second.level"));
  settle();
  EXPECT_FALSE(level().camera.orthographic);
  click_tab("main");
  EXPECT_TRUE(level().camera.orthographic);
  EXPECT_NE(level().scene.ids().find("crate"), Handle::none);
}

}  // namespace
}  // namespace skulk
