#include "core/assets/archetype_rows.h"
#include "core/assets/project_types.h"
#include "editors/model/level/game_view.h"
#include "editors/model/level/level_picture.h"
#include "editors/model/play/game_pad.h"
#include "runtime/systems/behaviour/chart.h"
#include "tests/support/level_fixture.h"

namespace skulk {

namespace {

class LiveEdits : public LevelFixture {
 protected:
  [[nodiscard]] PlaySession& run() const { return *play().session(); }
  void edit(const History::Edit& change) const {
    bench->history.apply("", change);
    settle();
  }
  void open_with_chart(std::string_view states) {
    files.write(
        "behaviours/villager.scxml",
        fmt::format(R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">{}</scxml>)", states));
    open(R"(<agent id="a" archetype="villager"/>)");
  }
  [[nodiscard]] Handle in_file(std::string_view path, std::string_view attribute,
                               std::string_view value) const {
    const std::vector<Handle> all = bench->project.elements().subtree(bench->project.document(path)->root());
    return *std::ranges::find_if(all,
                                 [&](Handle each) { return bench->project[each].text(attribute) == value; });
  }
  [[nodiscard]] Handle in_chart(std::string_view id) const {
    return in_file("behaviours/villager.scxml", "id", id);
  }
  [[nodiscard]] std::string key(std::string_view name) const {
    return bench->debugger.key_text(bench->debugger.brain().keys.find(Blackboard::outermost, name)->slot)
        .value_or("unset");
  }
  [[nodiscard]] std::vector<std::string_view> states() const {
    return active_leaves(run().world().definitions(), run().world().state(), 0);
  }

  void open_at_the_controls() {
    open(R"(<player id="hero"/><top-camera id="above" position="0 9 0" rotation="80 0 0"/>)");
    play().set_at_controls(true);
    settle();
    play_for(1);
  }
  [[nodiscard]] Overlay picture() const {
    Overlay overlay;
    draw_level(overlay, level());
    return overlay;
  }

  static constexpr auto patrol =
      R"(<route id="round" mode="ping-pong"><point position="-15 0 0"/><point position="15 0 0"/></route>
    <agent id="a" archetype="guard" position="-15 0 0" rotation="0 90 0" route="round"/>)";
};

TEST_F(LiveEdits, ADeletedRunningNodeIsHaltedAndItsSequenceGoesOn) {
  files.write_tree(
      R"x(<Sequence><Script code="began := time(); halts := 0"/><MoveTo name="doomed" target="15 0 0" _onHalted="halts += 1"/><Sleep name="next" msec="9000"/></Sequence>)x");

  open(R"(<agent id="a" archetype="guard"/>)");
  play_for(2);
  const std::string began = key("began");
  edit([&](Transaction& change) { change.remove(in_file(guard_tree, "name", "doomed")); });
  EXPECT_EQ(key("halts"), "1");
  play_for(1);
  EXPECT_EQ(run().running_leaf(0), in_file(guard_tree, "name", "next"));
  EXPECT_EQ(key("began"), began);
  EXPECT_EQ(body_of("a").speed, 0);
}

TEST_F(LiveEdits, DeletingThePlayerLeavesTheControlsAndPlaysOn) {
  open_at_the_controls();
  ASSERT_TRUE(picture().hud);
  edit([&](Transaction& change) { change.remove(object("hero").handle); });
  ASSERT_FALSE(level().is_in_game);
  EXPECT_FALSE(picture().hud);
  EXPECT_EQ(ceiling_of_view(level()), infinity);
  EXPECT_EQ(play().state(), PlayState::playing);
}

TEST_F(LiveEdits, TheControlsWorkWhileTheCameraInUseIsDeleted) {
  open_at_the_controls();
  ASSERT_TRUE(is_filmed_by(run().world(), CameraKind::top_down));
  edit([&](Transaction& change) { change.remove(object("above").handle); });
  EXPECT_TRUE(picture().hud);
  GamePad pad(level(), play());
  for (const char* key : {"e", "w"}) pad.set_key(key, true, {{0, 9, 0}, -up});
  play_for(1);
  EXPECT_GT(body_of("hero").speed, 1);
}

TEST_F(LiveEdits, AShortenedLeashReelsItsDogIn) {
  open(
      R"(<leash id="kennel" radius="9"/><agent id="rex" archetype="dog" leash="kennel"/><player id="hero" position="0 0 14" invulnerable="true"/>)");
  play_for(5);
  ASSERT_GT(body_of("rex").position.z, 8.5);
  set("kennel", "radius", "3");
  settle();
  play_for(0.5);
  EXPECT_THAT(body_of("rex").position.z, AllOf(testing::Gt(5), testing::Lt(8)));
  play_for(3);
  EXPECT_LE(glm::length(on_ground(body_of("rex").position)), 3.01);
}

TEST_F(LiveEdits, ATableValueARouteAndAWallTakeEffectAtOnce) {
  open(patrol);
  play_for(2);
  edit([&](Transaction& change) { change.set_text(archetype_named(bench->project, "guard"), "speed", "3"); });
  play_for(0.5);
  EXPECT_NEAR(body_of("a").speed, 3, 0.01);

  edit([&](Transaction& change) { change.set_text(object("round").children[1], "position", "-10 0 18"); });
  play_for(1);
  EXPECT_GT(body_of("a").position.z, 1);

  const Vec3 before = body_of("a").position;
  edit([&](Transaction& change) {
    const Handle wall = change.insert(level().root, 0, "box");
    for (const auto& [name, value] : {std::pair{"id", "wall"}, {"position", "-10 1 6"}, {"size", "8 2 1"}})
      change.set_text(wall, name, value);
  });
  EXPECT_THAT(body_of("a").position, IsNear(before, 0.01));
  while (body_of("a").position.z < 6 && run().now() < 1200) play().skip(1);
  EXPECT_NEAR(std::abs(body_of("a").position.x + 10), 4.5, 0.4);
}

TEST_F(LiveEdits, ADeletedStateIsLeftAndItsParentStartsAgain) {
  open_with_chart(
      R"(<datamodel><data id="left" expr="0"/></datamodel><state id="Outer"><state id="First"><transition cond="left == 0" target="Doomed"/></state>
    <state id="Doomed"><onexit><script>left = 1</script></onexit></state></state>)");
  play_for(1);
  ASSERT_THAT(states(), ElementsAre("Doomed"));
  edit([&](Transaction& change) {
    change.remove(bench->project[in_chart("First")].children[0]);
    change.remove(in_chart("Doomed"));
  });
  EXPECT_THAT(states(), ElementsAre("First"));
  EXPECT_EQ(key("left"), "1");
}

TEST_F(LiveEdits, KeysKeepWhatWasWrittenAndTakeNewDefaultsAndTimersRunOn) {
  open_with_chart(R"(<datamodel><data id="tuned" expr="1"/><data id="earned" expr="1"/></datamodel>
    <state id="Wait"><onentry><script>earned = 5</script><send event="ring" delay="2s"/></onentry><transition event="ring" target="Rung"/></state><state id="Rung"/>)");
  play_for(1);
  edit([&](Transaction& change) {
    for (const char* id : {"tuned", "earned"}) change.set_text(in_chart(id), "expr", "-2");
    const Handle added = change.insert(bench->project[in_chart("tuned")].parent, 0, "data");
    change.set_text(added, "id", "added");
    change.set_text(added, "expr", "'word'");
  });
  EXPECT_EQ(key("tuned") + key("earned") + key("added"), "-25word");
  play_for(0.9);
  EXPECT_THAT(states(), ElementsAre("Wait"));
  play_for(0.2);
  EXPECT_THAT(states(), ElementsAre("Rung"));
}

TEST_F(LiveEdits, AKeyFollowsARenamedObject) {
  files.write_tree(
      R"(<Sequence><Script code="goal := 'well'"/><MoveTo target="{goal}"/><Sleep msec="99000"/></Sequence>)");
  open(R"(<marker id="well" position="9 0 0"/><agent id="a" archetype="guard"/>)");
  play_for(1);
  edit([&](Transaction& change) {
    change.set_text(object("well").handle, "id", "spring");
    change.set_text(in_file(guard_tree, "code", "goal := 'well'"), "code", "goal := 'spring'");
  });
  EXPECT_EQ(key("goal"), "spring");
  play_for(6);
  EXPECT_NEAR(body_of("a").position.x, 9, 0.3);
}

TEST_F(LiveEdits, AnEditWithAnErrorWaitsAndOneThatMendsAFaultRestartsTheBrain) {
  files.write_tree(R"(<Sequence><Script code="goal := 5"/><MoveTo target="{goal}"/></Sequence>)");
  open(R"(<agent id="a" archetype="guard"/>)");
  play_for(1);
  ASSERT_NE(run().world().state().minds[0].fault, Fault::none);
  const Handle script = in_file(guard_tree, "code", "goal := 5");
  edit([&](Transaction& change) { change.set_text(script, "code", "goal := vec(5"); });
  EXPECT_EQ(play().edits(), EditState::refused);
  EXPECT_THAT(run().recording().segments, SizeIs(1));
  edit([&](Transaction& change) { change.set_text(script, "code", "goal := vec(5, 0, 0)"); });
  play_for(4);
  EXPECT_NEAR(body_of("a").position.x, 5, 0.3);
}

TEST_F(LiveEdits, AfterARewindTheInputsAreGivenAgainAndTheOldOutcomeIsAGhost) {
  open(std::string(patrol) + R"(<player id="hero" position="-19 0 -19"/>)");
  play_for(2);
  play().apply({.kind = WorldCommand::Kind::walk, .position = {-19, 0, -17}});
  play_for(4);
  const Vec3 guard = body_of("a").position;
  const Vec3 hero = body_of("hero").position;
  const std::string table = text_of(archetype_file);
  play().seek(60);
  edit([&](Transaction& change) { change.set_text(archetype_named(bench->project, "guard"), "speed", "1"); });
  EXPECT_EQ(run().recording().end, 60);
  play().skip(290);
  EXPECT_THAT(tools().overlay().labels, Contains(testing::Field(&Overlay::Label::detail, "before")));
  play().skip(10);
  EXPECT_EQ(body_of("hero").position, hero);
  EXPECT_LT(body_of("a").position.x, guard.x - 4);
  EXPECT_EQ(std::ranges::find(run().ghosts(), "a", &Lane::agent)->trail.back().position, guard);

  play().stop();
  EXPECT_NE(text_of(archetype_file), table);
  bench->history.undo();
  EXPECT_EQ(text_of(archetype_file), table);
}

TEST_F(LiveEdits, UndoAtTheSameMomentGivesAnAgentBackAllThatItHad) {
  open(patrol);
  play_for(3);
  const std::uint64_t hash = run().world().hash();
  edit([&](Transaction& change) { change.remove(object("a").handle); });
  EXPECT_THAT(run().world().state().identities, IsEmpty());
  bench->history.undo();
  settle();
  EXPECT_EQ(run().world().hash(), hash);
}

TEST_F(LiveEdits, AnInputBeforeAnEditBringsTheEditForward) {
  open(patrol);
  play_for(3);
  edit([&](Transaction& change) { change.set_text(archetype_named(bench->project, "guard"), "speed", "3"); });
  play().seek(60);
  play().apply({.kind = WorldCommand::Kind::noise, .name = "noise", .position = {19, 0, 19}, .amount = 1});
  settle();
  play().skip(30);
  EXPECT_NEAR(body_of("a").speed, 3, 0.01);
}

}  // namespace

}  // namespace skulk
