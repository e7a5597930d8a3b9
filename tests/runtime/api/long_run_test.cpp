// Agents who come and go for ever.

#include "editors/analysis/playtest/event_text.h"
#include "editors/analysis/why/explainer.h"
#include "editors/model/commands/analysis_commands.h"
#include "runtime/world/agent_rows.h"
#include "tests/support/game_fixture.h"
#include "tests/support/state_check.h"

namespace skulk {
namespace {

class LongRuns : public GameFixture {
 protected:
  void SetUp() override {
    files.write("tables/archetypes.csv", "id,tree\nguard,behaviours/guard.xml\nmoth,behaviours/moth.xml\n");
    files.write_tree(
        R"(<Sequence><Script code="friend := self"/><Sleep name="Nap" msec="9000000"/></Sequence>)");
    files.write("behaviours/moth.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Moth"><Sequence>
        <Sleep name="Flutter" msec="500"/><Despawn/></Sequence></BehaviorTree></root>)");
  }

  skulk_agent spawn(const char* archetype) const {
    skulk_agent made{};
    EXPECT_OK(skulk_spawn(world, archetype, {}, 0, &made));
    return made;
  }

  [[nodiscard]] skulk_result read(skulk_agent handle) const {
    skulk_agent_info found{};
    return skulk_get_agent(world, handle, &found);
  }
};

constexpr auto nest_and_guard = R"(<agent id="tom" archetype="guard" position="9 0 9"/>
    <spawner id="nest" radius="5" repeats="forever"><wave archetype="moth" count="10"/></spawner>)";

TEST_F(LongRuns, ASaveStaysTheSameSizeAndNoIndexIsGivenTwice) {
  start(nest_and_guard);
  std::map<std::uint32_t, std::string> names;
  std::vector<std::size_t> sizes;
  for (int tenth = 1; tenth <= 1200; ++tenth) {
    run(0.1);
    for (const skulk_agent_info& each : list(skulk_list_agents))
      ASSERT_EQ(names.try_emplace(each.agent.index, each.name).first->second, each.name);
    sizes.push_back(bytes_from(skulk_save).size());
  }
  EXPECT_GT(names.size(), 1000);
  EXPECT_LT(std::ranges::max(sizes), std::ranges::max(std::span(sizes).first(100)) * 11 / 10);
}

TEST_F(LongRuns, OneWhoHasGoneCanBeReadForASecondAndForAsLongAsAKeyNamesIt) {
  start(nest_and_guard);
  run(1);
  const skulk_agent forgotten = spawn("guard");
  const skulk_agent remembered = spawn("guard");
  const skulk_agent survivor = spawn("guard");
  const std::string name = info("#guard#3").name;
  const skulk_value value{.kind = SKULK_VALUE_AGENT, .agent = remembered};
  ASSERT_OK(skulk_set_key(world, agent("tom"), "friend", &value));
  for (const skulk_agent each : {forgotten, remembered}) ASSERT_OK(skulk_remove_agent(world, each));

  run(1);
  EXPECT_OK(read(forgotten));
  run(5);
  EXPECT_THAT(read(forgotten), IsRefused(SKULK_ERROR_STALE, "names no agent"));
  EXPECT_OK(read(remembered));
  EXPECT_EQ(key("tom", "friend").agent.index, remembered.index);
  EXPECT_EQ(key(name.c_str(), "friend").agent.index, survivor.index);
}

TEST_F(LongRuns, AHandleFromBeforeARestoreNeverNamesSomebodyElse) {
  start(R"(<agent id="tom" archetype="guard"/>)");
  const skulk_agent kept = spawn("guard");
  const std::string saved = bytes_from(skulk_save);
  const skulk_agent lost = spawn("guard");
  ASSERT_OK(skulk_restore(world, saved.data(), saved.size()));
  EXPECT_NE(spawn("guard").index, lost.index);
  EXPECT_EQ(read(lost), SKULK_ERROR_STALE);
  EXPECT_OK(read(kept));
}

TEST_F(LongRuns, AGamesRecordingFollowsItsAgentsWhileRowsMove) {
  start(nest_and_guard);
  run(3);
  ASSERT_OK(skulk_start_recording(world));
  const skulk_agent late = spawn("guard");
  run(4);
  ASSERT_OK(skulk_teleport(world, late, {-7, 0, 7}, 0));
  run(1);
  files.write("run.recording", bytes_from(skulk_get_recording));
  open();
  const Result<> opened = open_recording(*bench, files.path / "run.recording");
  ASSERT_TRUE(opened) << opened.error();
  play().seek(never);
  EXPECT_EQ(play().session()->world().hash(), hash(world));
}

TEST_F(LongRuns, TheEditorWatchesLogsAndExplainsTheRightAgentWhileRowsMove) {
  open(nest_and_guard);
  play_for(3);
  play().apply({.kind = WorldCommand::Kind::spawn, .subject = "guard", .name = "guard"});
  const World& shown = play().session()->world();
  const auto name_of_watched = [&] {
    return name_of_agent(shown.definitions(), shown.state(), play().watched());
  };
  play().watch(size_of(shown.state().identities) - 1);
  ASSERT_EQ(name_of_watched(), "#guard#1");
  const Index first_row = play().watched();
  events.clear();
  play().skip(steps_in(20));
  EXPECT_LT(play().watched(), first_row);
  EXPECT_EQ(name_of_watched(), "#guard#1");
  EXPECT_THAT(stale_references(shown), IsEmpty());
  EXPECT_GT(events.size(), 500);

  const Recording& recording = play().session()->whole_recording();
  EXPECT_EQ(recording.timeline_log.lanes.size(), shown.state().agents_made);
  for (Step step = 20 * steps_between_sweeps; step < recording.end; step += steps_between_sweeps) {
    MomentFinder moments(recording);
    const Moment& moment = *moments.witness("#guard#1", step);
    EXPECT_EQ(name_of(moment.definitions(), moment.before->identities.at(moment.agent)), moment.name);
    EXPECT_NEAR(moment.history(0).began, 183, 4) << step;
  }
}

}  // namespace
}  // namespace skulk
