#include <QAbstractTextDocumentLayout>
#include <QLabel>
#include <QScrollBar>
#include <QSlider>
#include <QTextBrowser>
#include <QTreeWidget>

#include "core/assets/archetype_rows.h"
#include "editors/qt/analysis/heat_grid.h"
#include "editors/qt/analysis/lane_view.h"
#include "editors/qt/common/plot_view.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/sample_copy.h"

namespace skulk {

namespace {

class AskingWindow : public WindowFixture {
 protected:
  [[nodiscard]] PlayControl& play() const { return bench().level()->play; }

  void play_for(double seconds) {
    press({"F10"});
    settle();
    play().skip(steps_in(seconds) - 1);
    QTest::qWait(20);
  }

  static void scrub_to(double seconds, std::size_t lane) {
    auto& lanes = find<LaneView>("lanes");
    drag(*lanes.viewport(), lanes.pixel_of(steps_in(seconds + 1), lane),
         lanes.pixel_of(steps_in(seconds), lane));
  }

  static std::string answer() {
    QTest::qWait(20);
    return find<QTextBrowser>("answer").toPlainText().toStdString();
  }

  static void click_link(const QString& words) {
    auto& page = find<QTextBrowser>("answer");
    QTextCursor cursor = page.document()->find(words);
    ASSERT_FALSE(cursor.isNull()) << answer();
    cursor.setPosition(cursor.selectionStart() + 2);
    page.verticalScrollBar()->setValue(page.verticalScrollBar()->value() + page.cursorRect(cursor).top() -
                                       20);
    click(*page.viewport(), page.cursorRect(cursor).center());
  }

  static std::string label(const QString& name) { return find<QLabel>(name).text().toStdString(); }

  void name_the_playtest(const QString& name) {
    wait_for_dialog();
    type(name);
    press({"Return"});
    wait_for_window();
    settle();
  }

  static constexpr auto kennel =
      R"(<leash id="kennel" radius="8"/><agent id="rex" archetype="dog" leash="kennel"/><player id="hero" position="0 0 12" invulnerable="true"/>)";
};

TEST_F(AskingWindow, ScrubsEditsAndPlaysOnBesideTheGhostOfWhatWas) {
  open(kennel);
  play_for(6);
  scrub_to(0.15, 1);
  EXPECT_NEAR(play().session()->now(), 9, 1);
  EXPECT_EQ(bench().debugger.agent_name(), "rex");
  press({"Shift+Right"});
  press({"Shift+F10"});
  const Step moment = play().session()->now();
  EXPECT_NEAR(moment, 68, 1);

  click_row("outliner", "kennel");
  fill("radius", "4");
  settle();
  EXPECT_EQ(play().session()->recording().end, moment);
  choose("speed", "8×");
  press({"F5"});
  wait_for([&] { return play().session()->now() > 200; }, "the run to go on");
  press({"F6"});
  scrub_to(3, 1);
  EXPECT_LT(play().session()->world().state().bodies[1].position.z, 4.01);
  EXPECT_THAT(bench().level()->tools.overlay().labels,
              Contains(testing::Field(&Overlay::Label::detail, "before")));

  press({"Shift+F5"});
  EXPECT_EQ(object("kennel").text("radius"), "4");
  press({"Ctrl+Z"});
  EXPECT_EQ(object("kennel").text("radius"), "8");
}

TEST_F(AskingWindow, SavesARecordingOpensItAgainAndMakesAPlaytestOfIt) {
  open(kennel);
  play_for(3);
  const std::uint64_t hash = play().session()->world().hash();
  const auto choose_the_file = [&](const char* entry) {
    click_menu({"Play", "Rewind", entry});
    wait_for_dialog();
    fill("fileNameEdit", qt((files.path / "bite.recording").string()));
    wait_for_window();
  };
  choose_the_file("Save the recording…");
  press({"Shift+F5"});
  choose_the_file("Open a recording…");
  click_menu({"Play", "Rewind", "To the end"});
  EXPECT_EQ(play().session()->world().hash(), hash);
  click_menu({"Play", "Rewind", "Make a playtest of the run…"});
  name_the_playtest("bite");
  EXPECT_EQ(bench().project[bench().project.document("playtests/bite.playtest")->root()].text("seconds"),
            "3");
}

TEST_F(AskingWindow, FollowsTheLinksOfAnAnswer) {
  open(kennel);
  play_for(6);
  auto& lanes = find<LaneView>("lanes");
  double_click(*lanes.viewport(), lanes.pixel_of(300, 1));
  EXPECT_THAT(answer(), AllOf(HasSubstr("rex is in Attack"), HasSubstr("Its leash holds it back")));
  click_link("It took Idle → Attack");
  settle();
  EXPECT_EQ(selected().text("event"), "sense.alert");
  EXPECT_LT(play().session()->now(), 60);

  const std::vector<Handle> nodes =
      bench().project.elements().subtree(bench().project.document("behaviours/dog.xml")->root());
  window->workspace()->reveal(
      *std::ranges::find(nodes, "Strike", [&](Handle node) { return bench().project[node].tag; }));
  scrub_to(5, 1);
  press({"Shift+F3"});
  EXPECT_THAT(answer(), HasSubstr("target_distance() < 1.3 was false"));
  save_screenshot("why");
  click_link("Its leash holds");
  EXPECT_EQ(selected().id(), "kennel");
}

TEST_F(AskingWindow, PointsOutTheWallInTheWayAndKeepsNamesAsText) {
  open(
      R"(<agent id="a" archetype="guard"/><player id="hero" position="0 0 10"/><box id="screen" position="0 1.5 4" size="60 3 0.4"/>)");
  files.write_tree(R"(<Sleep name="&lt;b>Nap &amp;amp; %1" msec="99000"/>)");
  bench().reload_changed_files();
  settle();
  play_for(1);
  press({"Ctrl+F3"});
  EXPECT_THAT(answer(), HasSubstr("In the way: box 'screen'"));
  EXPECT_THAT(bench().level()->tools.overlay().labels,
              Contains(testing::Field(&Overlay::Label::detail, "in the way")));
  press({"F3"});
  EXPECT_THAT(answer(), HasSubstr("<b>Nap &amp; %1"));
}

TEST_F(AskingWindow, RunsManySeedsSweepsAValueAndOpensAFailure) {
  files.write("playtests/duel.playtest",
              R"x(<playtest version="1" seconds="8"><damage amount="70"/><never if="lost()"/></playtest>)x");
  open(R"(<agent id="rex" archetype="dog" rotation="0 180 0"/><player id="hero" position="0 0 17.5"/>)");
  click_menu({"Ask", "Many runs…"});
  choose("study-row", "dog (archetypes)");
  choose("study-column", "speed");
  EXPECT_EQ(find<QLineEdit>("study-values").text(), "1.5, 3, 4.5");
  find<QLineEdit>("study-seeds").setText("1..20");
  fill("study-plot", "attribute('health', player())");
  settle();
  auto& outcomes = find<PlotView>("study-outcomes");
  ASSERT_THAT(outcomes.content().points, SizeIs(3));
  click(outcomes, outcomes.pixel_of(2, 0.5).toPoint());
  choose("study-heat", "Deaths");
  EXPECT_THAT(label("study-summary"), HasSubstr("20 runs with dog.speed=4.5"));
  EXPECT_EQ(find<PlotView>("study-values-plot").content().points.at(1).value, 30);
  EXPECT_THAT(bench().level()->tools.overlay().legend, SizeIs(5));
  EXPECT_FALSE(bench().has_unsaved_edits());

  const Tally::Failure failure = (*bench().studies.findings())->tallies[2].failures.at(0);
  click_row("study-list", qt(fmt::format("Seed {}, at {:.2f} s", failure.seed, seconds_in(failure.step))));
  EXPECT_EQ(play().session()->now(), failure.step);
  EXPECT_EQ(play().session()->world().state().game.result, GameResult::lost);
  save_screenshot("runs");
}

TEST_F(AskingWindow, SweepsTwoValuesAsAHeatMapAndTunesOneInOneUndoStep) {
  files.write("tables/archetypes.csv",
              "id,tree,key.chance,key.luck\nguard,behaviours/guard.xml,0.4,1\nplayer,,,\n");
  files.write(
      guard_tree,
      R"x(<root BTCPP_format="4"><BehaviorTree ID="Main"><Script code="random(0, 1) &lt; chance * luck ? win('') : lose('')"/>
    </BehaviorTree><TreeNodesModel><SubTree ID="Main"><input_port name="luck" type="double"/><input_port name="chance" type="double"/></SubTree></TreeNodesModel></root>)x");
  files.write("playtests/duel.playtest",
              R"x(<playtest version="1" seconds="0.2"><eventually if="won()"/></playtest>)x");
  open(R"(<agent id="a" archetype="guard"/>)");
  click_menu({"Ask", "Tune to…"});
  choose("study-row", "guard (archetypes)");
  choose("study-column", "key.chance");
  find<QLineEdit>("study-values").setText("0, 0.5, 1");
  choose("study-row-2", "guard (archetypes)");
  choose("study-column-2", "key.luck");
  find<QLineEdit>("study-values-2").setText("0, 1");
  click(find("study-run"));
  settle();
  EXPECT_THAT(find<HeatGrid>("study-grid").content().shares,
              ElementsAre(0, 0, 0, 0, testing::DoubleNear(0.5, 0.15), 1));

  find<QLineEdit>("study-values-2").setText("1, 1.001");
  click(find("tune"));
  wait_for([&] { return bench().tuning.can_apply(); }, "the search");
  EXPECT_FALSE(bench().has_unsaved_edits());
  settle();
  EXPECT_THAT(label("study-summary"), HasSubstr("gives a win rate of"));
  click(find("tune-apply"));
  const auto chance = [&] {
    return parse_number(*bench().project[archetype_named(bench().project, "guard")].text("key.chance"))
        .value();
  };
  EXPECT_NEAR(chance(), 0.5, 0.04);
  press({"Ctrl+Z"});
  EXPECT_EQ(chance(), 0.4);
  EXPECT_FALSE(bench().has_unsaved_edits());
}

/// docs/tuning-tutorial.md, as far as its picture.
TEST_F(AskingWindow, ABotsWinRateRisesWithItsAimAndFallsWithTheEnemysDamage) {
  copy_sample("outpost", files);
  open();
  click_menu({"Ask", "Many runs…"});
  choose("study-playtest", "assault");
  find<QLineEdit>("study-seeds").setText("1..10");
  choose("study-row", "carbine (weapons)");
  choose("study-column", "damage");
  find<QLineEdit>("study-values").setText("3, 5, 7");
  choose("study-row-2", "bot (playtest)");
  choose("study-column-2", "accuracy");
  find<QLineEdit>("study-values-2").setText("0.3, 0.6, 0.9");
  click(find("study-run"));
  settle();
  const std::vector<double> shares = find<HeatGrid>("study-grid").content().shares;
  EXPECT_GT(shares.at(6), shares.at(2) + 0.4);
  save_screenshot("heat-map");
}

TEST_F(AskingWindow, ShowsCoverWhichAVetoTakesAwayAndUndoBringsBack) {
  copy_sample("outpost", files);
  open();
  level().camera = {.pivot = {0, 0, 1}, .yaw = 200, .pitch = 50, .distance = 27, .size = level().camera.size};
  press({"Alt+C"});
  settle();
  EXPECT_THAT(bench().level()->tools.overlay().legend, SizeIs(3));
  save_screenshot("cover");
  const auto points = [&] { return level().navigation.baked()->front().mesh->cover().size(); };
  const std::size_t before = points();
  take_from_shelf("Navigation", "Add no cover");
  click(Vec3(0, 0, 8.2F));
  settle();
  EXPECT_LT(points(), before);
  press({"Ctrl+Z"});
  settle();
  EXPECT_EQ(points(), before);
}

TEST_F(AskingWindow, PlotsAReading) {
  copy_sample("outpost", files);
  open();
  play().watch_playtest(bench().project.document("playtests/grenade.playtest")->root());
  settle();
  play().pause();
  bench().selection.set({object("ash").handle});
  play().skip(steps_in(6));
  click_tab("Debugger");
  click_row("readings", "carbine");
  settle();
  const std::vector<PlotView::Point> rounds = find<PlotView>("reading-plot").content().points;
  ASSERT_THAT(rounds, SizeIs(testing::Gt(2)));
  EXPECT_GT(rounds.front().value, rounds.back().value);
  save_screenshot("readings");
}

TEST_F(AskingWindow, ShowsExposureAndSneaksBetweenTwoClicks) {
  open(
      R"(<route id="beat"><point position="0 0 -4" wait="6" facing="0"/><point position="0 0 -18" wait="2"/></route>
    <agent id="a" archetype="guard" position="0 0 -4" route="beat"/><player id="hero" position="-17 0 3"/>)");
  press({"Shift+X"});
  settle();
  EXPECT_THAT(label("exposure-summary"), HasSubstr("1 guard, and a cycle of 2"));
  auto& time = find<QSlider>("exposure-time");
  drag(time, {6, time.height() / 2}, time.rect().center());
  EXPECT_TRUE(bench().level()->exposure.frame().has_value());

  click_tool("sneak");
  click(Vec3(-17, 0, 3));
  click(Vec3(17, 0, 3));
  settle();
  EXPECT_THAT(label("sneak-summary"), HasSubstr("There is a way"));
  click_tool("watch-sneak");
  settle();
  play().skip(bench().level()->sneak.way()->steps);
  EXPECT_THAT(play().session()->world().state().bodies[1].position, IsNear(Vec3(17, 0, 3), 0.6));
  press({"Shift+F5"});
  click_tool("save-sneak");
  name_the_playtest("across");
  press({"Ctrl+Shift+F5"});
  settle();
  EXPECT_TRUE(
      bench().playtests.entry_of(*bench().project.document("playtests/across.playtest"))->has_passed());
}

TEST_F(AskingWindow, TheTutorialFindsAndMendsTheManorsFlaw) {
  copy_sample("manor", files);
  open();
  const Vec3 in_the_shed(18, 0, 10);
  const auto look_at_the_shed = [&] {
    level().camera = {
        .pivot = {9, 0, 13}, .yaw = 180, .pitch = 68, .distance = 36, .size = level().camera.size};
    level().view_changed();
  };
  press({"Shift+X"});
  settle();
  const auto exposure_of_the_shed = [&] {
    const ExposureMap& map = *bench().level()->exposure.map();
    const auto nearest = std::ranges::min_element(map.ground.spots, {}, [&](const NavPoint& spot) {
      return glm::distance(spot.position, in_the_shed);
    });
    return map.shares[static_cast<std::size_t>(nearest - map.ground.spots.begin())];
  };
  EXPECT_EQ(exposure_of_the_shed(), 0);
  click_menu({"Ask", "Can it be sneaked?"});
  look_at_the_shed();
  click(Vec3(0, 0, 22));
  click(in_the_shed);
  settle();
  EXPECT_THAT(label("sneak-summary"), HasSubstr("There is a way"));
  save_screenshot("exposure");
  press({"Shift+X"});

  press({"F10"});
  wait_for([&] { return level().is_in_game; }, "the controls");
  press({"F4"});
  look_at_the_shed();
  play().skip(steps_in(2));
  click_menu({"Play", "Test reactions", "Switch a door or a light"});
  click(Vec3(20, 1.3, 8.2));
  press({"Esc"});
  play().skip(steps_in(28));
  click_row("outliner", "cole");
  const std::vector<Handle> parts =
      bench().project.elements().subtree(bench().project.document("behaviours/guard.scxml")->root());
  window->workspace()->reveal(
      *std::ranges::find(parts, "PutRight", [&](Handle part) { return bench().project[part].id(); }));
  press({"Shift+F3"});
  EXPECT_THAT(answer(), AllOf(HasSubstr("It never has been"), HasSubstr("cole has not noticed"),
                              HasSubstr("In the way: wall 'shed'")));
  EXPECT_THAT(bench().level()->tools.overlay().labels,
              Contains(AllOf(testing::Field(&Overlay::Label::text, "shed"),
                             testing::Field(&Overlay::Label::detail, "in the way"))));
  EXPECT_LE(window->minimumSizeHint().width(), 1366) << "it fits a laptop's screen";
  save_screenshot("why-not");

  click_tab("main");
  click_tab("Rewind");
  scrub_to(1, 0);
  click_row("outliner", "cole-round");
  look_at_the_shed();
  click(Vec3(13, 0, 13.5));
  drag(Vec3(13, 0, 13.5), in_the_shed);
  settle();
  play().skip(steps_in(9));
  click_row("outliner", "cole");
  press({"F3"});
  EXPECT_THAT(answer(), AllOf(HasSubstr("cole is in PutRight"), HasSubstr("goblet")));
  save_screenshot("rewind");

  click_menu({"Play", "Rewind", "Make a playtest of the run…"});
  name_the_playtest("a-theft");
  click_entry_under(find("add:Check"), "Eventually");
  type("state('cole') == 'PutRight'");
  press({"Return"});
  press({"Shift+F5"});
  click_menu({"Ask", "Many runs…"});
  choose("study-playtest", "a-theft");
  fill("study-seeds", "1..20");
  settle();
  EXPECT_EQ((*bench().studies.findings())->tallies.at(0).passed, 20);
  click_menu({"Ask", "Exposure map"});
  settle();
  EXPECT_GT(exposure_of_the_shed(), 0);
  click_menu({"Ask", "Sneak route", "Search again"});
  settle();
  EXPECT_THAT(label("sneak-summary"), HasSubstr("There is a way"));
}

}  // namespace

}  // namespace skulk
