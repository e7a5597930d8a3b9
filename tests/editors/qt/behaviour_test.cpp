#include <QComboBox>
#include <QLineEdit>
#include <QSvgRenderer>
#include <QTreeWidget>

#include <gtest/gtest.h>

#include "editors/qt/chart/chart_canvas.h"
#include "editors/qt/tree/tree_canvas.h"
#include "tests/editors/qt/window_fixture.h"

namespace skulk {
namespace {

class BehaviourWindow : public WindowFixture {
 protected:
  void picture(const std::string& name) {
    settle();
    save_screenshot(name);
  }
  void answer_dialog(const QString& text) {
    wait_for_dialog();
    type(text);
    press({"Return"});
    wait_for_window();
    settle();
  }
  void pick(const QString& name) {
    find("search-popup");
    type(name);
    press({"Return"});
    wait_for_window();
  }
  void enter(const QString& text) {
    type(text);
    press({"Return"});
    settle();
  }
  static QPoint pixel(Vec2 point) { return find<GraphCanvas>().mapFromScene(qt(point)); }
  static QWidget& paper() { return *find<GraphCanvas>().viewport(); }
  static const Card& card(std::string_view start) {
    const auto& cards = find<TreeCanvas>().controller.layout().cards();
    return cards.at(
        std::ranges::find_if(cards, [&](const Card& each) { return each.sentence.starts_with(start); }) -
        cards.begin());
  }
  static void click_card(std::string_view start) {
    click(paper(), pixel(card(start).box.centre() - Vec2(30, 0)));
  }
  void add_child(std::string_view parent, const QString& name) {
    click(paper(), pixel(find<TreeCanvas>().controller.layout().outlet(card(parent))));
    pick(name);
  }
  static Rect state(std::string_view id) {
    return std::ranges::find(find<ChartCanvas>().controller.layout().states(), id, &StateShape::title)->box;
  }
  static QPoint title_of(std::string_view id) { return pixel(state(id).min + Vec2(50, 14)); }
  void connect_states(std::string_view from, std::string_view to, const QString& event) {
    drag(paper(), pixel({state(from).min.x + 24, state(from).max.y}), title_of(to));
    enter(event);
  }
  void stop_and_undo_everything(const std::string& path, const std::string& empty) {
    click_tool("stop");
    while (bench().history.position() > 0) click_tool("undo");
    EXPECT_EQ(write_document(*bench().project.document(path), bench().project.elements()), empty);
    EXPECT_FALSE(bench().has_unsaved_edits());
  }
  /// The tree of the same name comes first in the list.
  static void click_guard_archetype() {
    auto& list = find<QTreeWidget>("project-list");
    const QTreeWidgetItem* row = list.findItems("guard", Qt::MatchExactly | Qt::MatchRecursive).back();
    list.scrollToItem(row);
    click(*list.viewport(), list.visualItemRect(row).center());
  }
  void wait_for_breakpoint() {
    wait_for([&] { return bench().debugger.hit() != Handle::none; }, "the breakpoint");
    QTest::qWait(50);
    EXPECT_EQ(bench().level()->play.state(), PlayState::paused);
  }
};

/// docs/tree-tutorial.md, step by step. Its screenshots are that page's pictures.
TEST_F(BehaviourWindow, BuildsATreeFromNothingAndStopsInIt) {
  open();
  click_menu({"File", "New behaviour tree"});
  answer_dialog("sentry");
  const std::string empty = files.read("behaviours/sentry.xml");
  add_child("Main", "Priority");
  add_child("Try by priority", "FollowRoute");
  add_child("Try by priority", "Sequence");
  add_child("Do in order", "LookAround");
  add_child("Do in order", "Script");
  drag(paper(), pixel(card("Do in order").box.centre()), pixel(card("Patrol").box.centre() - Vec2(85, 0)));
  EXPECT_LT(card("Do in order").order, card("Patrol").order);

  click_tool("new-key");
  answer_dialog("alarm");
  choose_in_field("field:type", "bool");
  click_card("count");
  fill("code", "alarm = false");
  click_card("Do in order");
  type("w");
  pick("hen");
  click(find_field("if"), QPoint(8, 8));
  type("alram ");
  EXPECT_THAT(find<QLabel>("error").text().toStdString(), HasSubstr("did you mean 'alarm'"));
  press({"Ctrl+A"});
  type("al");
  find("completions");
  press({"Tab"});
  press({"Return"});
  choose_in_field("field:abort", "lower_priority");
  EXPECT_EQ(card("When").sentence, "When alarm, aborts lower priority");
  picture("tree-built");
  EXPECT_EQ(as_text(bench().problems()), "");

  click_card("Look around");
  click_tool("toggle-breakpoint");
  const Handle look = card("Look around").node;
  click_guard_archetype();
  choose_in_field("field:tree", "behaviours/sentry.xml");
  click_tool("play");
  wait_for([&] { return bench().debugger.session() != nullptr && bench().debugger.seconds() > 1; },
           "the patrol");
  click_row("keys", "alarm", 2);
  enter("true");
  wait_for_breakpoint();
  EXPECT_EQ(selected().handle, look);
  EXPECT_THAT(find<QTreeWidget>("debug-log").findItems("Patrol: halted", Qt::MatchExactly, 1), SizeIs(1));
  picture("tree-stopped");
  stop_and_undo_everything("behaviours/sentry.xml", empty);
}

/// docs/chart-tutorial.md, likewise.
TEST_F(BehaviourWindow, BuildsANestedChartFromNothingAndStopsInIt) {
  open();
  click_menu({"File", "New state chart"});
  answer_dialog("watch");
  const std::string empty = files.read("behaviours/watch.scxml");
  double_click(paper(), {110, 90});
  enter("Calm");
  find<GraphCanvas>().frame_area(qt(Rect::sized(state("Calm").min - 30.0F, {540, 430})));
  drag(paper(), pixel(state("Calm").max), pixel(state("Calm").min + Vec2(470, 200)));
  double_click(paper(), pixel(state("Calm").min + Vec2(110, 100)));
  enter("Patrol");
  double_click(paper(), pixel(state("Calm").min + Vec2(370, 100)));
  enter("Rest");
  double_click(paper(), pixel(state("Calm").min + Vec2(230, 340)));
  enter("Search");
  EXPECT_TRUE(state("Calm").contains(state("Rest")));

  connect_states("Patrol", "Rest", "tired");
  connect_states("Rest", "Patrol", "timeout");
  connect_states("Calm", "Search", "noise");
  double_click(paper(), title_of("Patrol"));
  pick("guard.xml");
  double_click(paper(), title_of("Search"));
  pick("roam.xml");
  connect_states("Search", "Calm", "done.invoke.Search");
  click(paper(), title_of("Rest"));
  click(find("add-action:onentry"));
  click_entry("Send");
  wait_for_window();
  fill("delay", "3s");
  picture("chart-built");
  EXPECT_EQ(as_text(bench().problems()), "");

  click(paper(), title_of("Search"));
  click_tool("toggle-breakpoint");
  click_guard_archetype();
  choose_in_field("field:chart", "behaviours/watch.scxml");
  choose_in_field("field:tree", "(none)");
  click_tab("Debugger");
  click_tool("play");
  wait_for([&] { return bench().debugger.session() != nullptr && bench().debugger.seconds() > 1; },
           "the patrol");
  for (const char* event : {"noise", "near_miss", "sense.alert"})
    EXPECT_GE(find<QComboBox>("event-to-send").findText(event), 0) << event;
  click(*find<QComboBox>("event-to-send").lineEdit());
  press({"Ctrl+A"});
  type("noise");
  click(find("send-event"));
  wait_for_breakpoint();
  EXPECT_EQ(selected().id(), "Search");
  picture("chart-stopped");

  double_click(paper(), title_of("Search"));
  EXPECT_EQ(card("Roam").order, 0);
  click_tool("step-out");
  stop_and_undo_everything("behaviours/watch.scxml", empty);
}

TEST_F(BehaviourWindow, AScriptIsTypedAtFullSpeedOnSeveralLinesAndCommittedWhole) {
  files.write_tree(R"(<Script code="n := 0"/>)");
  open(R"(<agent id="a" archetype="guard"/>)");
  click_row("project-list", "guard");
  click_card("n := 0");
  const Handle node = selected().handle;
  QWidget& field = find_field("code");
  const int height = field.height();
  click(field);
  press({"Ctrl+A"});
  type("near := distance(self, home()) < sqrt(alertness() + 4);");
  press({"Shift+Return"});
  type("n := near ? time() % 2 : length(facing())");
  settle();
  EXPECT_EQ(bench().project[node].text("code"), "n := 0");
  EXPECT_GT(field.height(), height);
  save_screenshot("script-field");
  press({"Return"});
  EXPECT_EQ(
      bench().project[node].text("code"),
      "near := distance(self, home()) < sqrt(alertness() + 4);\nn := near ? time() % 2 : length(facing())");
  bench().history.undo();
  EXPECT_EQ(bench().project[node].text("code"), "n := 0");
}

TEST_F(BehaviourWindow, WaitAddsASleepThatTheMinimapDoesNotCover) {
  std::string leaves;
  for (int leaf = 0; leaf < 40; ++leaf) leaves += "<LookAround/>";
  files.write_tree(fmt::format("<Sequence>{}</Sequence>", leaves));
  open("");
  window->resize(1280, 640);
  click_row("project-list", "guard");
  settle();
  bench().selection.set({card("Do in order").node});
  window->workspace()->focus_pane();
  press({"Space"});
  pick("Wait");
  settle();
  EXPECT_EQ(selected().tag, "Sleep");
  const QRect shown = find<GraphCanvas>().mapFromScene(qt(card("Wait").box)).boundingRect();
  EXPECT_TRUE(paper().rect().contains(shown));
  EXPECT_FALSE(find("minimap").geometry().intersects(shown));
}

TEST_F(BehaviourWindow, AWideTreeOpensLegibleAndFollowsTheRunningNode) {
  std::string leaves;
  for (int leaf = 0; leaf < 40; ++leaf) leaves += R"(<Sleep msec="1"/>)";
  files.write_tree(fmt::format(R"(<Sequence>{}<LookAround seconds="99"/></Sequence>)", leaves));
  open(R"(<agent id="a" archetype="guard"/>)");
  bench().selection.set({object("a").handle});
  click_row("project-list", "guard");
  settle();
  EXPECT_GE(find<GraphCanvas>().transform().m11(), 0.79);
  const auto shows_the_last = [&] {
    return paper().rect().contains(pixel(card("Look around").box.centre()));
  };
  EXPECT_FALSE(shows_the_last());
  click_tool("follow-running");
  click_tool("play");
  wait_for(shows_the_last, "the running node");
}

TEST_F(BehaviourWindow, ABreakpointIsStillThereWhenTheProjectIsOpenedAgain) {
  files.write_tree(R"(<Sequence><Sleep msec="200"/><LookAround/></Sequence>)");
  open(R"(<agent id="a" archetype="guard"/>)");
  click_row("project-list", "guard");
  click_card("Look around");
  click_tool("toggle-breakpoint");
  window.reset();
  SetUp();
  open();
  click_tool("play");
  wait_for_breakpoint();
  EXPECT_EQ(selected().tag, "LookAround");
}

TEST_F(BehaviourWindow, TheKeyboardAloneExtractsSearchesAndDryRuns) {
  open();
  click_row("project-list", "roam");
  press({"Ctrl+F"});
  pick("stroll");
  press({"Ctrl+E"});
  answer_dialog("Amble");
  press({"Return"});
  settle();
  EXPECT_EQ(card("Amble").order, 0);
  for (int step = 0; step < 2; ++step)
    press({find<TreeCanvas>().controller.direction() == TreeDirection::down ? "Down" : "Right"});
  press({"Ctrl+M"});
  enter("At leisure");
  EXPECT_EQ(card("Do in order").comment, "At leisure");
  press({"Backspace"});
  settle();
  EXPECT_EQ(selected().tag, "SubTree");
  press({"F7"});
  click_row("stubs", "FollowRoute", 1);
  enter("F");
  press({"F8"});
  EXPECT_THAT(find<QTreeWidget>("debug-log").findItems("Run Amble: running", Qt::MatchExactly, 1), SizeIs(1));
}

TEST_F(BehaviourWindow, ASecondClickThatQueuedUpMissesWhatTheFirstDeleted) {
  files.write("behaviours/door.scxml",
              "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>"
              "<state id='Shut'><transition event='push' target='Open'/></state><state id='Open'/></scxml>");
  open();
  window->workspace()->open(*bench().project.document("behaviours/door.scxml"));
  settle();
  click(paper(), title_of("Shut"));
  settle();
  double_click(find("delete"), {5, 5});
  EXPECT_THAT(selected().children, IsEmpty());
  EXPECT_EQ(bench().history.position(), 1);
}

TEST_F(BehaviourWindow, AChoiceFromAPopupIsMadeBeforeAClickThatQueuedUp) {
  files.write("behaviours/idle.xml",
              "<root BTCPP_format='4'><BehaviorTree ID='idle'><AlwaysFailure/></BehaviorTree></root>");
  open();
  window->workspace()->open(*bench().project.document("behaviours/idle.xml"));
  settle();
  const Card leaf = find<TreeCanvas>().controller.layout().cards().back();
  click(paper(), pixel(leaf.box.centre()));
  press({"Ctrl+H"});
  type("AlwaysSuccess");
  // These two let no queued call run between them.
  QTest::keyClick(&find("search-popup"), Qt::Key_Return);
  QTest::mouseClick(window->windowHandle(), Qt::LeftButton, {}, paper().mapTo(window.get(), QPoint(5, 5)));
  EXPECT_EQ(bench().project[leaf.node].tag, "AlwaysSuccess");
  EXPECT_TRUE(bench().selection.empty());
}

TEST_F(BehaviourWindow, AnEditWhileAtTheControlsLeavesTheKeysInItsTab) {
  files.write("behaviours/door.scxml",
              "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'><state id='Shut'/></scxml>");
  open(R"(<player id="p"/>)");
  window->workspace()->open(*bench().project.document("behaviours/door.scxml"));
  settle();
  press({"F4"});
  wait_for([&] { return find("viewport").hasFocus() && level().is_in_game; }, "the controls");
  click(find("strip:tidy-chart"));
  settle();
  EXPECT_EQ(bench().history.position(), 1);
  EXPECT_TRUE(level().is_in_game);
  EXPECT_TRUE(find<ChartCanvas>().hasFocus());
}

TEST_F(BehaviourWindow, ExportsSvgAndPng) {
  open();
  click_row("project-list", "guard");
  for (const char* format : {"SVG", "PNG"}) {
    click_menu({"Behaviour", QString("Export as ") + format});
    wait_for_dialog();
    click_button("Save");
    wait_for_window();
  }
  EXPECT_TRUE(QSvgRenderer(qt((files.path / "guard.svg").string())).isValid());
  EXPECT_THAT(files.read("guard.svg"), HasSubstr(">Stand watch<"));
  EXPECT_NEAR(QImage(qt((files.path / "guard.png").string())).width(),
              2 * (find<GraphCanvas>().bounds().size().x + 48), 2);
}

TEST_F(BehaviourWindow, OpensAndConvertsAGrootFileOutsideAnyProject) {
  const ScratchFolder folder;
  folder.write("old.xml",
               "<root><BehaviorTree ID='T'><SequenceStar><Action ID='Beep' "
               "pitch='3'/></SequenceStar></BehaviorTree></root>");
  ASSERT_TRUE(window->load_project(folder.path / "old.xml"));
  settle();
  click_card("Beep");
  fill("pitch", "4");
  click_menu({"Behaviour", "Tree", "Convert to version 4"});
  press({"Ctrl+S"});
  EXPECT_EQ(folder.read("old.xml"),
            "<root BTCPP_format=\"4\"><BehaviorTree ID='T'><SequenceWithMemory><Action ID='Beep' "
            "pitch='4'/></SequenceWithMemory></BehaviorTree></root>");
}

/// docs/enemy-tutorial.md, step by step.
TEST_F(BehaviourWindow, MakesASentryWhoRunsForHelpAndReturnsWithIt) {
  open(
      R"(<box id="hut" position="-6 1.5 -6" size="9 3 3"/><agent id="help" archetype="guard" position="-12 0 -14" rotation="0 180 0"/><player id="hero" position="8 0 12" invulnerable="true"/>)");
  click_menu({"File", "New behaviour tree"});
  answer_dialog("runner");
  const auto add = [&](const char* parent, const char* node,
                       std::initializer_list<std::pair<const char*, const char*>> ports) {
    add_child(parent, node);
    for (const auto& [port, text] : ports) fill(port, text);
    settle();
  };
  add("Main", "Priority", {});
  add("Try by priority", "Sequence", {});
  add("Try by priority", "LookAround", {});
  add("Do in order", "Script", {{"code", "spot := last_known(); friend := nearest('guard', 60)"}});
  add("Do in order", "MoveTo", {{"target", "{friend}"}, {"within", "2"}, {"pace", "2"}});
  add("Do in order", "Emit", {{"stimulus", "alarm"}, {"range", "6"}, {"about", "{spot}"}});
  add("Do in order", "MoveTo", {{"target", "{spot}"}, {"within", "3"}, {"pace", "1.7"}});
  click_card("Do in order");
  type("w");
  pick("hen");
  fill("if", "alertness() == 2");
  choose_in_field("field:abort", "lower_priority");

  click_guard_archetype();
  click_menu({"Table", "New archetype from this"});
  enter("sentry");
  choose_in_field("field:tree", "behaviours/runner.xml");
  fill("colour", "#3f9bd9");
  click_tab("main");
  click_tool("add-agent");
  choose("option:Archetype", "sentry");
  click(Vec3(8, 0, 4));
  const Handle sentry = selected().handle;
  settle();
  ASSERT_THAT(write_document(*bench().project.document("behaviours/runner.xml"), bench().project.elements()),
              HasSubstr(R"(<Emit stimulus="alarm" range="6" about="{spot}"/>)"));
  ASSERT_EQ(as_text(bench().problems()), "");

  press({"F10"});
  wait_for([&] { return level().play != nullptr; }, "Play");
  const auto apart = [&](Handle one, const char* other) {
    const std::vector<Body>& bodies = level().play->world().state().bodies;
    return ground_distance(bodies[level().play->agent_of(one)].position,
                           bodies[level().play->agent_of(object(other).handle)].position);
  };
  const auto comes_to = [&](Handle one, const char* other) {
    for (int turn = 0; turn < 200 && apart(one, other) > 3.5F; ++turn) bench().level()->play.skip(6);
    return apart(one, other) <= 3.5F;
  };
  EXPECT_TRUE(comes_to(sentry, "help"));
  bench().level()->play.skip(steps_in(2.5));
  picture("sentry");
  EXPECT_TRUE(comes_to(object("help").handle, "hero"));
  EXPECT_LT(apart(sentry, "help"), 6);
}

}  // namespace
}  // namespace skulk
