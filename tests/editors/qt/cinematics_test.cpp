#include <QPushButton>
#include <QSettings>

#include "editors/model/level/game_view.h"
#include "editors/model/level/shot_preview.h"
#include "editors/qt/timeline/schedule_canvas.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/sample_copy.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

class CinematicsWindow : public WindowFixture {
 protected:
  void open_temple(Vec3 pivot, float distance, float yaw = 200) {
    copy_sample("temple", files);
    open();
    level().camera = {
        .pivot = pivot, .yaw = yaw, .pitch = 30, .distance = distance, .size = level().camera.size};
    level().view_changed();
    settle();
  }

  void scrub_to(float seconds) {
    auto& schedule = find<ScheduleCanvas>();
    click(schedule, schedule.pixel_of(seconds, std::nullopt));
    settle();
  }

  [[nodiscard]] Overlay overlay() const { return bench().level()->tools.overlay(); }
  [[nodiscard]] Vec3 shown_at(std::string_view id) const {
    return changed_shapes(level()).at(object(id).handle).placed.bounds().centre();
  }

  void undo_everything() {
    while (bench().history.position() > 0) press({"Ctrl+Z"});
    EXPECT_FALSE(bench().has_unsaved_edits());
  }
};

TEST_F(CinematicsWindow, PlacesACameraForAZoneAndDragsThePreviewPlayerThroughIt) {
  open(
      R"(<zone id="yard"><point position="4 0 -6"/><point position="16 0 -6"/><point position="16 0 6"/><point position="4 0 6"/></zone><player id="p" position="-10 0 0"/>)");
  click_row("outliner", "yard");
  take_from_shelf("Cameras", "Add orbit camera");
  click(Vec3(10, 0, 10));
  EXPECT_EQ(selected()[orbit_camera_type.zone], "yard");
  const std::string orbit(selected().id());
  find("shot-picture");
  drag(grip("preview player"), Vec3(12, 0, 3));
  EXPECT_THAT(previewed_shot(level()).value().shot.eye, IsNear(Vec3(11.5F, 3.2F, -3), 0.1F));
  save_screenshot("orbit");

  click_tool("stand-in");
  drag(Vec3(12, 0, 3), Vec3(-5, 0, 3));
  EXPECT_EQ(previewed_shot(level()).value().title, "The level's own");
  drag(Vec3(-5, 0, 3), Vec3(6, 0, 0));
  EXPECT_EQ(previewed_shot(level()).value().title, orbit);
  press({"Esc"});
  undo_everything();
}

TEST_F(CinematicsWindow, DrawsAMoverForTheSelectionAndScrubsIt) {
  open(R"(<box id="raft" position="-8 0.5 0" size="3 1 3"/>)");
  click_row("outliner", "raft");
  press({"Shift+M"});
  for (const Vec3 point : {Vec3(-8, 0, 6), Vec3(4, 0, 6)}) click(point);
  finish_line();
  EXPECT_EQ(object("raft")[box_type.follows], selected().id());
  scrub_to(2);
  EXPECT_THAT(shown_at("raft"), IsNear(Vec3(-2, 0.5F, 0), 0.01F));
  undo_everything();
}

TEST_F(CinematicsWindow, PosesAnAnimatedPropOnItsTimeline) {
  open(R"(<box id="arm" position="3 1 0" size="6 0.4 0.4"/>)");
  click_row("outliner", "arm");
  take_from_shelf("Set pieces", "Add animated prop");
  click(Vec3(0, 0, 4));
  scrub_to(2);
  click(find("timeline-add:pose"));
  settle();
  fill("offset.y", "4");
  settle();
  EXPECT_THAT(shown_at("arm"), IsNear(Vec3(3, 5, 0), 0.01F));
  scrub_to(1);
  EXPECT_THAT(shown_at("arm"), IsNear(Vec3(3, 3, 0), 0.01F));
  EXPECT_EQ(as_text(bench().problems()), "");
  undo_everything();
}

TEST_F(CinematicsWindow, ScrubsASequenceBothWaysAndRetimesItsCommands) {
  open_temple({-3, 0, -40}, 26);
  click_row("outliner", "opening");
  scrub_to(3);
  EXPECT_GT(shown_at("portcullis").y, 5);
  EXPECT_THAT(previewed_shot(level()).value().shot.eye, IsNear(Vec3(3, 2, -36), 0.1F));
  scrub_to(0.8F);
  EXPECT_EQ(shown_at("portcullis").y, 2);

  auto& schedule = find<ScheduleCanvas>();
  drag(schedule, schedule.pixel_of(0.9F, 3), schedule.pixel_of(0.2F, 3));
  EXPECT_EQ(selected()[signal_command_type.at], 0.2F);
  wait_for([&] { return level().play != nullptr && shown_at("portcullis").y > 2.2F; }, "the edit to show");
  drag(schedule, schedule.pixel_of(1.1F, 2), schedule.pixel_of(1.5F, 2));
  EXPECT_EQ(selected()[cut_command_type.seconds], 1);
  scrub_to(2);
  save_screenshot("sequence");

  click(find("timeline-add:line"));
  settle();
  fill("text", "It opens");
  press({"Ctrl+S"});
  EXPECT_THAT(files.read(main_level), HasSubstr(R"(<line at="2" text="It opens"/>)"));
  click(schedule, schedule.pixel_of(2, 6));
  press({"Del"});
  EXPECT_THAT(object("opening").children, SizeIs(6));
}

TEST_F(CinematicsWindow, JumpArcsSayWhichGapsCanBeCrossed) {
  open_temple({0, 0, -2}, 14, 310);
  const auto verdict_at = [&](Vec3 spot) {
    QTest::mouseMove(window->windowHandle(), find("viewport").mapTo(window.get(), pixel_of(spot)));
    QTest::qWait(20);
    const Overlay shown = overlay();
    return std::ranges::find(shown.labels, "jump", &Overlay::Label::icon)->text;
  };
  click_tool("jump-arcs");
  EXPECT_EQ(verdict_at({5, 0, 0.5F}), "Falls");
  EXPECT_THAT(verdict_at({0, 0, 1}), IsMatch("Lands 3.[56] m on"));
  drag(Vec3(0, 0, 1), Vec3(0, 0, -3));
  save_screenshot("jump");
}

TEST_F(CinematicsWindow, OutlinesTheShadowsThatCanBeStoodOnAsTheirCasterMoves) {
  open_temple({9, 0, -66}, 20);
  const auto edge_above_the_middle = [&] {
    for (const Overlay::Stroke& stroke : overlay().strokes) {
      if (stroke.colour == colours::success && stroke.points.front().x < 9 && stroke.points.back().x > 9)
        return stroke.points.front().y;
    }
    return infinity;
  };
  EXPECT_NEAR(edge_above_the_middle(), 0.3F - 0.05F * 16 / 7.2F, 0.01);
  click_row("outliner", "piston");
  scrub_to(2.5F);
  EXPECT_NEAR(edge_above_the_middle(), 0.3F + 0.3F * 16 / 6.8F, 0.01);
  save_screenshot("shadows");
}

TEST_F(CinematicsWindow, TheInspectorsPlotsFollowAMovementsCells) {
  open_temple({}, 30);
  click_row("project-list", "Movement");
  bench().selection.set({settings_of(bench().project, "movement").at(0)});
  const QImage before = find("movement-plot").grab().toImage();
  fill("speed_up", "1.5");
  settle();
  EXPECT_NE(find("movement-plot").grab().toImage(), before);
  save_screenshot("movement");
}

TEST_F(CinematicsWindow, RebindsKeysAndPlaysWithThem) {
  open(R"(<player id="p"/>)");
  click_menu({"Play", "Keys and actions"});
  wait_for_dialog();
  click(find("key:1"));
  press({"E"});
  click(find("key:6"));
  click(find("key:6"), {}, {}, Qt::MiddleButton);
  click_button("Add action");
  QTest::qWait(50);
  EXPECT_EQ(find<QPushButton>("key:9").text(), "W");
  EXPECT_EQ(find<QPushButton>("key:12").text(), "F");
  if (const char* folder = std::getenv("SKULK_SCREENSHOTS"))
    find("keys-page").grab().save(QString(folder) + "/keys.png");
  click_button("Close");
  wait_for_window();
  settle();
  EXPECT_EQ(as_text(bench().problems()), "");

  press({"F4"});
  wait_for([&] { return level().is_in_game && find("viewport").hasFocus(); }, "the controls");
  EXPECT_THAT(overlay().hud.value().keys, AllOf(Contains(Overlay::Hud::Key("EASD", "Move")),
                                                Contains(Overlay::Hud::Key("Middle click", "Sprint"))));
  QTest::keyPress(&find("viewport"), Qt::Key_E);
  wait_for([&] { return level().play->world().state().bodies[0].position.z < -1; }, "the player");
  press({"Shift+F5"});
  undo_everything();
}

TEST_F(CinematicsWindow, TheWelcomePageOpensACopyOfEachSample) {
  const ScratchFolder home;
  QSettings().setValue("folders/projects", qt(home.path.string()));
  window = std::make_unique<MainWindow>();
  window->show();
  wait_for_window();
  save_screenshot("welcome");
  for (const std::string name : {"banquet", "horde", "manor", "outpost", "temple", "tomb", "village"}) {
    click(find("sample:" + qt(name)));
    settle();
    EXPECT_TRUE(equivalent(bench().project.folder(), home.path / ("skulk-" + name)));
    EXPECT_EQ(as_text(bench().problems()), "");
    click_menu({"File", "Close project"});
    wait_for([&] { return window->workspace() == nullptr; }, "the welcome page");
  }
}

}  // namespace
}  // namespace skulk
