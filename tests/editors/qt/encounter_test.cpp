#include <QAction>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTest>
#include <QTimer>
#include <QToolButton>
#include <QTreeWidget>

#include "core/assets/lookup.h"
#include "tests/editors/qt/window_fixture.h"

namespace skulk {

namespace {

class EncounterWindow : public WindowFixture {
 protected:
  void create(const QString& entry, const QString& name) {
    click_menu({"File", entry});
    wait_for_dialog();
    type(name);
    press({"Return"});
    wait_for_window();
    settle();
  }

  void add_step(const QString& button, const QString& entry) {
    click_entry_under(find("add:" + button), entry);
    settle();
  }

  static std::string row(int index, int column) {
    return find<QTreeWidget>("steps").topLevelItem(index)->text(column).toStdString();
  }
  [[nodiscard]] const State& state() const { return level().play->world().state(); }
};

TEST_F(EncounterWindow, NoTwoCommandsThatCanBeUsedTogetherShareAShortcut) {
  open(R"(<agent id="a" archetype="guard"/><player id="p" position="0 0 -15"/>)");
  click_row("project-list", "guard");
  press({"F10"});
  wait_for([&] { return level().play != nullptr; }, "Play");
  std::map<QString, QString> taken;
  for (const QMenu* menu : window->findChildren<QMenu*>()) {
    for (const QAction* action : menu->actions()) {
      for (const QKeySequence& keys :
           action->shortcut().isEmpty() || !action->isEnabled() ? QList<QKeySequence>() : action->shortcuts())
        EXPECT_EQ(taken.emplace(keys.toString(), action->text()).first->second.toStdString(),
                  action->text().toStdString());
    }
  }
  EXPECT_GT(taken.size(), 50);
}

TEST_F(EncounterWindow, FitsADoorIntoADoorwayAndWiresAZoneToIt) {
  open(
      R"(<wall id="w"><point position="0 0 -9"/><point position="0 0 9"/><doorway position="0 0 0" width="2"/></wall>
    <zone id="plate"><point position="6 0 6"/><point position="14 0 6"/><point position="14 0 14"/><point position="6 0 14"/></zone>)");
  press({"Shift+O"});
  click(Vec3(0.5F, 0, 0.3F));
  EXPECT_EQ(selected()[door_type.position], Vec3(0));
  EXPECT_EQ(selected()[door_type.size].x, 2);
  const std::string door(selected().id());
  press({"I"});
  drag(Vec3(11, 0, 11), Vec3(0, 1, 0));
  EXPECT_EQ(fmt::format("{} {} {}", selected()[wire_type.from], selected()[wire_type.send],
                        selected()[wire_type.to]),
            "plate open " + door);
  settle();
  EXPECT_EQ(as_text(bench().problems()), "");
  save_screenshot("wire");

  bench().selection.set({object("plate").handle});
  press({"Del"});
  EXPECT_THAT(children_of(bench().project, level().root, wire_type), IsEmpty());
  for (int step = 0; step < 3; ++step) press({"Ctrl+Z"});
  EXPECT_FALSE(bench().has_unsaved_edits());
}

TEST_F(EncounterWindow, BuildsAQueryAndSeesItsPoints) {
  open(
      R"(<box id="wall" position="0 1.5 3" size="6 3 0.5"/><agent id="a" archetype="guard"/><player id="p" position="0 0 12"/>)");
  create("New spatial query", "cover");
  add_step("Points", "Grid");
  const QueryPreview& preview = level().query_preview;
  const auto kept = [&] { return std::ranges::count(preview.points, no_index, &QueryPoint::dropped_by); };
  const auto all = kept();
  EXPECT_GT(all, 40);
  add_step("Filter", "Visible");
  choose("action", "drop");
  add_step("Score", "Score");
  fill("weight", "-1");
  settle();
  EXPECT_EQ(row(2, 1), fmt::format("drops {}", all - kept()));
  EXPECT_THAT(preview.points.at(preview.best).position, IsNear(Vec3(0), 0.1F));
  EXPECT_THAT(find<QLabel>("summary").text().toStdString(),
              HasSubstr("for a, with the player as the target"));
  save_screenshot("query");
  press({"Ctrl+Z"});
  settle();
  EXPECT_LT(preview.points.at(preview.best).position.z, -4);
}

TEST_F(EncounterWindow, WritesRecordsAndRunsAPlaytest) {
  open(R"(<player id="hero"/>)");
  create("New playtest", "walk");
  add_step("Check", "Eventually");
  type("'hero'.x > 2");
  press({"Return"});
  click_tool("run-playtest");
  settle();
  EXPECT_EQ(row(1, 1), "failed at 30.00 s");
  save_screenshot("playtest");

  click_tool("record-playtest");
  wait_for([&] { return level().is_in_game && find("viewport").hasFocus(); }, "the controls");
  QTest::keyPress(&find("viewport"), Qt::Key_Right);
  wait_for([&] { return state().bodies[0].position.x > 2.5F; }, "the player");
  QTest::keyRelease(&find("viewport"), Qt::Key_Right);
  press({"Shift+F5"});
  click_menu({"Play", "Playtests", "Run all playtests"});
  settle();
  EXPECT_EQ(find<QTreeWidget>("playtests").topLevelItem(0)->text(1), "passed");
  EXPECT_EQ(row(3, 0), "Steer the player 1 0 0");
}

TEST_F(EncounterWindow, PlaysFromHereLeavesProvokesAndReturns) {
  open(
      R"(<agent id="a" archetype="guard" position="0 0 -8" rotation="0 180 0"/><player id="p" position="-15 0 15"/>)");
  const Camera editing = level().camera;
  click_tool("play-from");
  click(Vec3(10, 0, 10));
  wait_for([&] { return level().is_in_game; }, "the controls");
  EXPECT_THAT(state().bodies[1].position, IsNear(Vec3(10, 0, 10), 0.2F));
  press({"F4"});
  ASSERT_FALSE(level().is_in_game);
  level().camera = editing;
  click_tool("provoke-noise");
  click(Vec3(-7, 0, -8));
  wait_for([&] { return state().bodies[0].position.x < -2; }, "the guard");
  press({"F6"});
  click_tool("provoke-spawn");
  choose("option:Archetype", "rat");
  for (const float x : {-4.0F, -3.0F, -2.0F}) click(Vec3(x, 0, 8));
  press({"Esc"});
  click_menu({"Play", "Show", "For every agent"});
  bench().level()->play.skip(60);
  settle();
  save_screenshot("insights");
  EXPECT_THAT(bench().level()->tools.overlay().labels,
              Contains(testing::Field(&Overlay::Label::text, "#rat#3")));
  press({"F4"});
  EXPECT_TRUE(level().is_in_game);
  press({"Shift+F5"});
  EXPECT_EQ(level().camera.pivot, editing.pivot);
}

TEST_F(EncounterWindow, EditsACurveOfTheSensesByDragging) {
  open();
  click_row("project-list", "Senses");
  bench().selection.set({settings_of(bench().project, "senses")[3]});
  fill("rise", "0=4 1=2");
  QWidget& plot = find("curve:rise");
  settle();
  const QPoint end(plot.width() - 10, 8 + 78 * 3 / 5);
  drag(plot, end, {end.x(), 8 + 78});
  EXPECT_EQ(selected()[sense_type.rise], "0=4 1=0");
  save_screenshot("senses");
  press({"Ctrl+Z"});
  EXPECT_EQ(selected()[sense_type.rise], "0=4 1=2");
}

}  // namespace

}  // namespace skulk
