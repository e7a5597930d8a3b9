#include "core/assets/archetype_rows.h"
#include "core/assets/project_types.h"
#include "editors/model/commands/analysis_commands.h"
#include "editors/model/scene/level_edits.h"
#include "tests/support/level_fixture.h"
#include "tests/support/random_edits.h"
#include "tests/support/sample_copy.h"
#include "tests/support/state_check.h"

namespace skulk {

namespace {

class Rewinding : public LevelFixture {
 protected:
  [[nodiscard]] PlaySession& run() const { return *play().session(); }

  /// Notes the hash of each step.
  void play_on(Step steps) {
    for (Step step = 0; step <= steps; ++step) {
      if (step > 0) play().skip(1);
      hashes[run().now()] = run().world().hash();
    }
  }

  void expect_the_same_hashes(std::uint64_t seed) {
    Random random{seed};
    const Step end = run().recording().end;
    for (int jump = 0; jump < 12; ++jump) {
      const auto step = static_cast<Step>(random.below(end));
      EXPECT_LT(run().seek(step), 60);
      for (int more = 0; more < 70 && run().now() < end; ++more, play().skip(1))
        ASSERT_EQ(run().world().hash(), hashes.at(run().now()))
            << "at step " << run().now() << ", from " << step;
    }
  }

  void edit(const History::Edit& change) const {
    bench->history.apply("", change);
    settle();
  }

  std::map<Step, std::uint64_t> hashes;
};

class RewindingEachSample : public Rewinding,
                            public testing::WithParamInterface<std::pair<const char*, const char*>> {
 protected:
  /// With a playtest's inputs, so that there is something going on.
  void start() {
    const Document* playtest =
        bench->project.document(fmt::format("playtests/{}.playtest", GetParam().second));
    if (playtest != nullptr)
      bench->open_level(
          *bench->project.document(level_path(playtest_level(bench->project, playtest->root()))));
    playtest != nullptr ? play().watch_playtest(playtest->root()) : play().play();
    settle();
    play().pause();
    ASSERT_NE(play().session(), nullptr);
  }

  void SetUp() override {
    copy_sample(GetParam().first, files);
    open();
    start();
  }

  Handle add(Transaction& change, std::string_view tag, std::string_view id, Vec3 position) const {
    const Handle added = change.insert(level().root, 0, tag);
    change.set_text(added, "id", id);
    change.set_text(added, "position", format_vector(position));
    return added;
  }

  [[nodiscard]] std::map<std::string, std::pair<Vec3, std::string>> whereabouts() const {
    const World& world = run().world();
    std::map<std::string, std::pair<Vec3, std::string>> all;
    for (Index agent = 0; agent < world.state().identities.size(); ++agent)
      all[name_of(world.definitions(), world.state().identities[agent])] = {
          world.state().bodies[agent].position,
          world.definitions().texts[world.state().visibilities[agent].state].text};
    return all;
  }

  void edit_at_random(Random& random) const {
    const auto agent = static_cast<Index>(random.below(run().world().state().identities.size()));
    skulk::edit_at_random(*bench, std::vector(run().brain_sources(agent).parts), random);
    settle();
  }
};

TEST_P(RewindingEachSample, SeekingGivesTheOriginalHashesAcrossAnEditAndInAnotherCopy) {
  play_on(200);
  play().apply({.kind = WorldCommand::Kind::noise,
                .name = "noise",
                .position = run().world().state().bodies[0].position,
                .amount = 20});
  play_on(130);
  const Vec3 somebody = run().world().state().bodies[0].position;
  edit([&](Transaction& change) {
    add(change, "box", "crate", somebody + Vec3(1, 0.5F, 0));
    for (const Handle row : archetypes_of(bench->project)) change.set_text(row, "speed", "2.6");
  });
  ASSERT_THAT(run().recording().segments, SizeIs(2));
  play_on(250);
  expect_the_same_hashes(1);

  // The copy lacks the edit, and its elements have other handles.
  const ScratchFolder elsewhere;
  ASSERT_TRUE(save_recording(*bench, elsewhere.path / "run.recording"));
  const std::size_t lanes = run().recording().timeline_log.lanes.size();
  files.write("behaviours/0.xml",
              R"(<root BTCPP_format="4"><BehaviorTree ID="A"><AlwaysSuccess/></BehaviorTree></root>)");
  open();
  const Result<> opened = open_recording(*bench, elsewhere.path / "run.recording");
  ASSERT_TRUE(opened) << opened.error();
  EXPECT_THAT(run().recording().timeline_log.lanes, SizeIs(lanes));
  EXPECT_EQ(bench->project[run().source_of(0)].id(), run().world().definitions().actors[0].id);
  expect_the_same_hashes(2);
}

TEST_P(RewindingEachSample, AnEditThatOnlyRenumbersThingsChangesNothing) {
  play_on(700);
  const auto expected = whereabouts();
  for (const Step step : {500, 290, 95}) {
    play().seek(step);
    edit([&](Transaction& change) {
      const Vec3 far(400, 0, static_cast<float>(step));
      for (const char* tag : {"loot", "leash", "spawner"})
        add(change, tag, fmt::format("a-{}-{}", tag, step), far);
    });
    ASSERT_EQ(play().edits(), EditState::applied) << problems();
    ASSERT_EQ(run().recording().end, step);
    play_on(700 - step);
    ASSERT_EQ(whereabouts(), expected) << "after an edit at step " << step;
  }
}

TEST_P(RewindingEachSample, RandomEditsLeaveNoStaleReference) {
  Random random{7};
  std::size_t applied = 0;
  play_on(150);
  for (int round = 0; round < 40; ++round) {
    const PlayablePtr before = run().level();
    random.below(6) == 0 ? bench->history.undo() : edit_at_random(random);
    settle();
    if (play().edits() == EditState::refused) bench->history.undo();
    settle();
    applied += run().level() != before ? 1 : 0;
    ASSERT_THAT(stale_references(run().world()), IsEmpty()) << "round " << round;
    play().skip(static_cast<Step>(random.below(40)));
    ASSERT_THAT(stale_references(run().world()), IsEmpty()) << "after round " << round;
    std::ignore = tools().overlay();
    bench->level()->why.ask_why();
    if (random.below(5) == 0) play().seek(static_cast<Step>(random.below(run().now())));
  }
  EXPECT_GT(applied, 10);
}

INSTANTIATE_TEST_SUITE_P(Games, RewindingEachSample,
                         testing::Values(std::pair{"banquet", "win-hall"}, std::pair{"courtyard", ""},
                                         std::pair{"manor", "alarm"}, std::pair{"temple", "win"},
                                         std::pair{"tomb", "attacks"}, std::pair{"village", "win"}),
                         [](const auto& sample) { return std::string(sample.param.first); });

TEST_F(Rewinding, WhatTheDebuggerAndTheMenusDoIsRecordedToo) {
  files.write_tree(R"(<Sequence><Script code="n := 1"/><Sleep msec="9000"/></Sequence>)");
  open(
      R"(<agent id="a" archetype="guard"/><spawner id="pit" position="5 0 0"><wave archetype="rat" count="2" after="manual"/></spawner>)");
  play().step();
  play_on(20);
  ASSERT_TRUE(bench->debugger.set_key(0, "7"));
  play().release_wave(object("pit").handle);
  play_on(70);
  bench->debugger.force(run().running_leaf(0), Status::failure);
  play().remove_agents_of(object("pit").handle);
  play_on(70);
  play().seek(40);
  EXPECT_EQ(bench->debugger.key_text(0), "7");
  EXPECT_THAT(run().world().state().identities, SizeIs(3));
  hashes[0] = (run().seek(0), run().world().hash());
  expect_the_same_hashes(3);
}

TEST_F(Rewinding, LanesHoldStatesSensesAndEvents) {
  open(R"(<agent id="rex" archetype="dog"/><player id="hero" position="0 0 8" invulnerable="true"/>)");
  play_for(3);
  const TimelineLog& timeline_log = run().recording().timeline_log;
  const Lane& lane = *std::ranges::find(timeline_log.lanes, "rex", &Lane::agent);
  EXPECT_EQ(timeline_log.words[lane.doings.back().word], "Attack");
  EXPECT_EQ(lane.senses.back().level, Alertness::alert);
  const auto alert = std::ranges::find(lane.incidents, "became alert", [&](const Lane::Incident& each) {
    return timeline_log.words[each.word];
  });
  ASSERT_NE(alert, lane.incidents.end());
  EXPECT_EQ(alert->step, lane.doings.back().step);
}

TEST_F(Rewinding, SpeedChangesOnlyThePace) {
  open();
  play().play();
  play().set_speed(0.25);
  for (int frame = 0; frame < 10; ++frame) play().advance(0.1 + 1e-6);
  EXPECT_EQ(run().now(), 15);
  play().set_speed(4);
  play().advance(0.1);
  EXPECT_EQ(run().now(), 39);
}

TEST_F(Rewinding, ADamagedOrNewerRecordingIsRefusedWithTheReason) {
  open();
  play_for(2);
  ASSERT_TRUE(save_recording(*bench, files.path / "run.recording"));
  const std::string whole = files.read("run.recording");
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const auto& [bytes, reason] : {std::pair{flipped, "damaged"},
                                      {whole.substr(0, whole.size() - 1), "cut short"},
                                      {whole.substr(0, 25), "cut short"},
                                      {std::string(whole).replace(8, 1, "\3"), "from a newer Skulk"},
                                      {std::string("<level/>"), "not a recording"}}) {
    files.write("bad.recording", bytes);
    const Result<> opened = open_recording(*bench, files.path / "bad.recording");
    ASSERT_FALSE(opened);
    EXPECT_THAT(opened.error(), HasSubstr(reason));
    EXPECT_EQ(run().now(), 120);
  }
}

TEST_F(Rewinding, ARunBecomesAPlaytestThatPlaysTheSame) {
  open(R"(<agent id="rex" archetype="dog"/><player id="hero" position="0 0 -19"/>)");
  play_for(0.5);
  play().apply({.kind = WorldCommand::Kind::walk, .position = {3, 0, 2}});
  play_for(30);
  ASSERT_EQ(run().world().state().game.result, GameResult::lost);
  const Vec3 dog = body_of("rex").position;
  const auto playtest = playtest_from_run(*bench, "bitten");
  ASSERT_TRUE(playtest);
  EXPECT_THAT(text_of((*playtest)->path), HasSubstr("<eventually if=\"lost()\"/>"));
  play().watch_playtest((*playtest)->root());
  play().skip(max_steps);
  EXPECT_EQ(body_of("rex").position, dog);
  EXPECT_THAT(run().referee()->failures(), IsEmpty());
}

}  // namespace

}  // namespace skulk
