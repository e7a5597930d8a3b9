#include "editors/analysis/why/explainer.h"
#include "editors/model/commands/analysis_commands.h"
#include "tests/support/brains.h"
#include "tests/support/link_fixture.h"

namespace skulk {
namespace {

constexpr auto yard =
    R"(<route id="round"><point position="-9 0 0"/><point position="9 0 0"/></route><box id="wall" position="0 1.5 9" size="8 3 1"/>
  <agent id="ash" archetype="guard" position="-9 0 0" route="round"/><player id="hero" position="0 0 -15" invulnerable="true"/>)";

/// A guard counts laps of a second, while a game's action runs and the game moves the player and answers
/// sight.
class Attaching : public LinkFixture {
 protected:
  Attaching() {
    files.write(
        guard_tree,
        tree_file(
            R"x(<Sequence><Script code="laps := 0; bonus := 1"/><Parallel><FollowRoute/><Hum name="Humming"/>
      <Repeat num_cycles="-1"><Sequence><Sleep msec="1000"/><Script name="Count" code="laps += bonus"/></Sequence></Repeat></Parallel></Sequence>)x",
            R"(<TreeNodesModel><Action ID="Hum"/><Action ID="Whistle"/></TreeNodesModel>)"));
    def.user = this;
    def.nodes = &hum;
    def.node_count = 1;
    def.sight = [](skulk_vec3 from, skulk_vec3, void*) -> skulk_sight {
      return from.x > 0 ? SKULK_SIGHT_BLOCKED : SKULK_SIGHT_CLEAR;
    };
    each_frame = [this] {
      skulk_place_body(world, agent("hero"), {std::sin(static_cast<float>(++frames) / 50), 0, -4}, 0);
    };
  }

  [[nodiscard]] Handle node(std::string_view name) const {
    for (const Handle each : bench->project.elements().subtree(bench->project.document(guard_tree)->root())) {
      if (bench->project[each].text("name") == name) return each;
    }
    return Handle::none;
  }
  void edit(const History::Edit& change) {
    const std::uint32_t before = link().edits;
    bench->history.apply("Edit", change);
    exchange_until([&] { return link().edits > before && !bench->attachment.live()->is_sending_edit(); });
  }
  void count_in_hundreds() {
    edit([&](Transaction& edit) { edit.set_text(node("Count"), "code", "laps += 100"); });
  }
  [[nodiscard]] Index slot(std::string_view name) const {
    const std::vector<KeyDef>& keys = bench->debugger.brain().keys.keys;
    return static_cast<Index>(std::ranges::find(keys, name, &KeyDef::name) - keys.begin());
  }
  void watch_ash() { play().watch(play().session()->agent_of(object("ash").handle)); }

  skulk_node hum{"Hum", [](skulk_call* call, void* user) -> skulk_status {
                   ++call->memory[0];
                   static_cast<Attaching*>(user)->halts += call->phase == SKULK_HALT ? 1 : 0;
                   return SKULK_RUNNING;
                 }};
  int halts = 0;
  int frames = 0;
};

TEST_F(Attaching, JoinsLateAndHasTheGamesHashAtEveryStep) {
  start(yard);
  run(3);
  ASSERT_OK(skulk_open_link(world, nullptr));
  open();
  bench->attachment.attach(GameFinder(bench->project));
  exchange_until([&] { return bench->attachment.live() != nullptr; });
  for (int frame = 0; frame < 200; ++frame) {
    each_frame();
    if (frame == 50) skulk_spawn(world, "villager", {5, 0, 5}, 0, nullptr);
    ASSERT_OK(skulk_advance(world, 1.0 / 60, 1, 4, nullptr));
    exchange();
    if (frame % 7 == 0) expect_same_state();
  }
  expect_same_state();
  EXPECT_GE(bench->attachment.live()->checks_passed(), 3);
  EXPECT_EQ(play().session()->recording().earliest(), 180);
  const TimelineLog& timeline = play().session()->recording().timeline_log;
  EXPECT_NE(timeline.words.at(timeline.lanes.at(0).doings.at(0).word), "");

  // What has arrived is a recording like any other.
  ASSERT_TRUE(save_recording(*bench, files.path / "live.recording"));
  EXPECT_THAT(run_shell(files.path, "skulk why . --recording live.recording --agent ash --at 5").out,
              AllOf(HasSubstr("behaviours/guard.xml:"), HasSubstr("since before the recording began")));
  EXPECT_FALSE(play().profile().breakdown(Grouping::system, bench->project).steps.empty());
}

TEST_F(Attaching, PausesStepsRewindsAndResumesTheGame) {
  attach(yard);
  run_frames(90);
  play().pause();
  run_frames(20);
  const Step paused = game_step();
  EXPECT_TRUE(link().is_paused);
  EXPECT_LT(paused, 95);
  EXPECT_THAT(list(skulk_list_events), IsEmpty());
  expect_same_state();
  play().step();
  play().step();
  run_frames(10);
  EXPECT_EQ(game_step(), paused + 2);
  expect_same_state();

  play().seek(30);
  play().step();
  run_frames(10);
  EXPECT_EQ(play().session()->now(), 31);
  EXPECT_EQ(game_step(), paused + 2);
  play().play();
  run_frames(70);
  EXPECT_GT(game_step(), paused + 60);
  expect_same_state();

  play().pause();
  exchange_until([&] { return link().is_paused; });
  play().stop();
  exchange_until([&] { return !link().is_attached; });
  EXPECT_FALSE(link().is_paused);
  EXPECT_FALSE(bench->attachment.is_active());
}

TEST_F(Attaching, StopsTheGameAtABreakpointWhoseConditionHolds) {
  attach(yard);
  ASSERT_TRUE(bench->debugger.breakpoints.set_condition(node("Count"), "laps == 2 || laps == 4"));
  run_frames(200);
  EXPECT_EQ(key("ash", "laps").number, 2);
  EXPECT_EQ(bench->debugger.hit(), node("Count"));
  EXPECT_EQ(play().state(), PlayState::paused);
  expect_same_state();
  play().play();
  run_frames(200);
  EXPECT_EQ(key("ash", "laps").number, 4);
  EXPECT_EQ(play().session()->now(), game_step());
}

TEST_F(Attaching, SetsKeysForcesNodesAndProvokesInTheGame) {
  attach(yard);
  run_frames(20);
  watch_ash();
  ASSERT_TRUE(bench->debugger.set_key(slot("bonus"), "7"));
  play().apply(WorldCommand::putting({"crate", {{3, 0, 3}, 0, Vec3(1)}}));
  bench->debugger.force(node("Humming"), Status::running);
  run_frames(70);
  EXPECT_EQ(key("ash", "laps").number, 7);
  EXPECT_THAT(list(skulk_list_obstacles), SizeIs(1));
  EXPECT_EQ(halts, 1);
  expect_same_state();
}

TEST_F(Attaching, SendsEditsToATreeARouteAndAWallWithoutARestart) {
  attach(yard);
  run_frames(70);
  const skulk_agent_info before = info("ash");
  count_in_hundreds();
  const skulk_agent_info between = info("ash");
  run_frames(60);
  EXPECT_EQ(key("ash", "laps").number, 101);
  EXPECT_EQ(halts, 0);
  expect_same_state();
  const Cause why = Explainer(play().session()->recording(), bench->project).why("ash", game_step()).value();
  EXPECT_THAT(why.because, Contains(testing::Field(&Cause::text, HasSubstr("Humming” since 0."))));

  edit([&](Transaction& edit) { edit.set_text(object("round").children[1], "position", "0 0 -12"); });
  run_frames(300);
  EXPECT_LT(info("ash").position.z, -2);
  edit([&](Transaction& edit) { edit.set_text(object("wall").handle, "position", "0 1.5 15"); });
  skulk_vec3 end{};
  bool is_blocked = false;
  ASSERT_OK(skulk_walk_ray(world, nullptr, {0, 0, 5}, {0, 0, 18}, &end, &is_blocked));
  EXPECT_NEAR(end.z, 14, 0.4);
  edit([&](Transaction& edit) { edit.remove(node("Humming")); });
  EXPECT_EQ(halts, 1);
  run_frames(70);
  expect_same_state();

  // What the game was given stays good.
  skulk_agent_info after{};
  EXPECT_OK(skulk_get_agent(world, before.agent, &after));
  for (const skulk_agent_info& old : {before, between})
    EXPECT_EQ(fmt::format("{} {}", old.name, old.archetype), "ash guard");
  play().seek(60);
  play().seek(never);
  EXPECT_EQ(play().session()->world().hash(), hash(world));
}

TEST_F(Attaching, KeepsAnEditFromAGameThatLacksItsNode) {
  attach(yard);
  bench->history.apply(
      "Edit", [&](Transaction& edit) { edit.insert(bench->project[node("Humming")].parent, 0, "Whistle"); });
  exchange_until([&] { return bench->attachment.status().find("lacks your edit") != std::string::npos; });
  EXPECT_THAT(bench->attachment.status(), HasSubstr("'Whistle'"));
  EXPECT_EQ(link().edits, 0);
  run_frames(10);
  expect_same_state();
}

TEST_F(Attaching, OnlyWatchesAGameThatAllowsNothing) {
  link_def.allows = 0;
  attach(yard);
  std::vector<std::string> told;
  const Subscription listening =
      bench->attachment.told.subscribe([&](const std::string& news) { told.push_back(news); });
  run_frames(20);
  watch_ash();
  ASSERT_TRUE(bench->debugger.set_key(slot("bonus"), "7"));
  bench->history.apply("Edit",
                       [&](Transaction& edit) { edit.set_text(node("Count"), "code", "laps += 100"); });
  exchange_until([&] { return told.size() == 2; });
  EXPECT_THAT(told,
              testing::UnorderedElementsAre(HasSubstr("allows no commands"), HasSubstr("allows no edits")));
  bench->debugger.breakpoints.toggle(node("Count"));
  run_frames(140);
  EXPECT_EQ(key("ash", "laps").number, 2);
  EXPECT_EQ(bench->debugger.hit(), node("Count"));
  EXPECT_LT(play().session()->now(), 80);
  bench->debugger.breakpoints.toggle(node("Count"));
  play().play();
  expect_same_state();
}

TEST_F(Attaching, FollowsARestoreARestartAndTheNextLevelWithItsEdits) {
  files.write("levels/cellar.level", fmt::format("<level version=\"1\">{}{}</level>", ground_box, yard));
  attach(yard);
  run_frames(10);
  const std::string saved = bytes_from(skulk_save);
  count_in_hundreds();
  run_frames(30);
  ASSERT_OK(skulk_restore(world, saved.data(), saved.size()));
  run_frames(70);
  expect_same_state();
  EXPECT_EQ(key("ash", "laps").number, 100);

  for (const char* level : {"main", "cellar"}) {
    ASSERT_OK(skulk_destroy_world(world));
    def.level = level;
    ASSERT_OK(skulk_create_world(pack, &def, &world));
    ASSERT_OK(skulk_open_link(world, nullptr));
    exchange_until([&] { return link().edits > 0; });
    run_frames(80);
    expect_same_state();
    EXPECT_EQ(bench->level()->document.name(), level);
    EXPECT_EQ(key("ash", "laps").number, 100);
  }
}

TEST_F(Attaching, ShowsASaveThatIsLoadedAtABreakpointAndSaysWhoIsAsleep) {
  attach(yard);
  run_frames(10);
  const std::string saved = bytes_from(skulk_save);
  bench->debugger.breakpoints.toggle(node("Count"));
  run_frames(80);
  ASSERT_EQ(bench->debugger.hit(), node("Count"));
  ASSERT_OK(skulk_restore(world, saved.data(), saved.size()));
  ASSERT_OK(skulk_set_asleep(world, agent("ash"), true));
  expect_same_state();
  EXPECT_TRUE(link().is_paused);
  EXPECT_THAT(Explainer(play().session()->recording(), bench->project).why("ash", 10).value().text,
              HasSubstr("is asleep"));
}

TEST_F(Attaching, KeepsTheRunOfAGameThatHasGoneWhileItIsLookedAt) {
  attach(yard);
  run_frames(100);
  ASSERT_OK(skulk_close_link(world));
  exchange_until([&] { return bench->attachment.live() == nullptr && play().session()->now() == 100; });
  play().seek(50);
  ASSERT_OK(skulk_open_link(world, nullptr));
  run_frames(30);
  EXPECT_EQ(play().session()->now(), 50);
  EXPECT_THAT(bench->attachment.status(), HasSubstr("has left this run"));
  play().play();
  expect_same_state();
}

TEST_F(Attaching, GivesWayToAnotherEditorSuchAsTheCommand) {
  attach(yard);
  std::string failure;
  const Subscription listening =
      bench->attachment.failed.subscribe([&](const std::string& why) { failure = why; });
  files.write(guard_tree, replace_all(files.read(guard_tree), "+= bonus", "+= 100 * bonus"));
  run_frames(20);
  std::future<ProgramResult> command = std::async(std::launch::async, [&] {
    return run_shell(files.path,
                     "skulk attach --list && skulk attach . --agent ash --send-level --set bonus=70 "
                     "--seconds 2.5 --record live.recording");
  });
  while (command.wait_for(std::chrono::milliseconds(4)) != std::future_status::ready) run_frames(1);
  const ProgramResult result = command.get();
  EXPECT_EQ(result.status, 0) << result.errors;
  EXPECT_THAT(result.out, AllOf(HasSubstr(", in the level main (process"), HasSubstr("ash bonus = 70"),
                                HasMatch("ash laps = 7[0-9][0-9][0-9]\n"), HasSubstr("State hash")));
  EXPECT_TRUE(RecordingFile::read(files.path / "live.recording"));
  EXPECT_THAT(failure, HasSubstr("another editor"));
  EXPECT_FALSE(play().is_remote());
  ASSERT_OK(skulk_close_link(world));
  EXPECT_THAT(run_shell(files.path, "skulk attach . --wait 0").errors, HasSubstr("a game was not found"));
}

}  // namespace
}  // namespace skulk
