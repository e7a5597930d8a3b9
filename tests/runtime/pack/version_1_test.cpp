// What the first release wrote. The numbers are those that it gave.

#include <nlohmann/json.hpp>

#include "editors/model/commands/analysis_commands.h"
#include "runtime/world/commit.h"
#include "tests/support/game_fixture.h"

namespace skulk {
namespace {

class Version1 : public GameFixture {
 protected:
  void SetUp() override {
    std::filesystem::remove_all(files.path);
    std::filesystem::copy(shipped / "project", files.path, std::filesystem::copy_options::recursive);
    def.nodes = &ring;
    def.node_count = 1;
  }

  void start_from_the_old_pack() {
    ASSERT_OK(skulk_load_pack_file(runtime, (shipped / "game.skulkpack").string().c_str(), &pack));
    ASSERT_OK(skulk_create_world(pack, &def, &world));
  }

  void expect_step_300() const {
    EXPECT_THAT(from_c(info("warden").position),
                IsNear(Vec3(-5, info("warden").position.y, -3.93732381F), 1e-6F));
    EXPECT_STREQ(info("warden").state, "Walking");
    EXPECT_STREQ(key("warden", "motto").text, "round 1");
    float health = 0;
    EXPECT_OK(skulk_get_attribute(world, agent("warden"), "health", &health));
    EXPECT_EQ(health, 70);
    // A game has stored these handles beside its save.
    for (const auto& [handle, name] : {std::pair{skulk_agent{0, 1741015863}, "thief"},
                                       {{1, 3291110953}, "warden"},
                                       {{9, 3030678221}, "nest#7"},
                                       {{10, 2842246003}, "nest#8"}}) {
      skulk_agent_info found{};
      ASSERT_OK(skulk_get_agent(world, handle, &found));
      EXPECT_STREQ(found.name, name);
    }
  }

  [[nodiscard]] Vec2 recorded_place_of(const std::string& name) const {
    const World& shown = play().session()->world();
    const Vec3 position =
        shown.state().bodies.at(agent_named(shown.definitions(), shown.state(), name)).position;
    return {position.x, position.z};
  }

  const Path shipped = Path(SKULK_SOURCE_DIR) / "tests/fixtures/version-1/shipped";
  const std::string old_save = read_file(shipped / "saved.state").value();
  const skulk_node ring{"Ring", [](skulk_call* call, void* /*user*/) -> skulk_status {
                          skulk_value times{};
                          skulk_read_port(call, "times", &times);
                          return ++call->memory[0] < times.number ? SKULK_RUNNING : SKULK_SUCCESS;
                        }};
};

TEST_F(Version1, APackPlaysAsOneMadeToday) {
  const auto after_a_minute = [&](const char* level) {
    def.level = level;
    EXPECT_OK(skulk_create_world(pack, &def, &world));
    run(60);
    // Seen from above, since that release baked its floors 4 mm too high.
    std::vector<std::pair<std::string, Vec2>> places;
    for (const skulk_agent_info& each : list(skulk_list_agents))
      places.emplace_back(each.name, on_ground(from_c(each.position)));
    return std::pair(places, std::exchange(happened, {}));
  };
  start_from_the_old_pack();
  const auto old = std::array{after_a_minute("yard"), after_a_minute("cellar")};
  load();
  EXPECT_EQ(old, (std::array{after_a_minute("yard"), after_a_minute("cellar")}));
  EXPECT_GT(old[0].second.size(), 100);
}

TEST_F(Version1, ASaveLoadsWithItsOwnPackAndPlaysOn) {
  start_from_the_old_pack();
  ASSERT_OK(skulk_restore(world, old_save.data(), old_save.size()));
  expect_step_300();
  run(2);
  EXPECT_NEAR(info("warden").position.x, -2.83474112, 1e-3);
  EXPECT_NEAR(info("warden").position.z, -5.04264259, 1e-3);
}

TEST_F(Version1, ASaveThatIsSavedAnewLoadsAfterAPatch) {
  start_from_the_old_pack();
  ASSERT_OK(skulk_restore(world, old_save.data(), old_save.size()));
  const std::string new_save = bytes_from(skulk_save);

  files.write("tables/lines.csv", "id,topic,text\nhalt-1,halt,Who is there?\n");
  load();
  ASSERT_OK(skulk_create_world(pack, &def, &world));
  EXPECT_THAT(skulk_restore(world, old_save.data(), old_save.size()),
              IsRefused(SKULK_ERROR_DATA, "version 1"));
  ASSERT_OK(skulk_restore(world, new_save.data(), new_save.size()));
  expect_step_300();
  for (const skulk_change& change : list(skulk_list_changes))
    ADD_FAILURE() << change.kind << ' ' << change.subject << ' ' << change.name;
}

TEST_F(Version1, AGamesRecordingPlaysToItsEndAsApproximate) {
  open();
  const Result<> opened = open_recording(*bench, shipped / "game.recording");
  ASSERT_TRUE(opened) << opened.error();
  const Recording& recording = play().session()->recording();
  EXPECT_EQ(recording.end, 600);
  EXPECT_EQ(recording.fidelity_at(0), Fidelity::stored);
  EXPECT_EQ(recording.fidelity_at(600), Fidelity::approximate);
  play().seek(600);
  EXPECT_LT(glm::distance(recorded_place_of("warden"), Vec2(0.0318824, -5.0270424)), 1e-3);
  EXPECT_LT(glm::distance(recorded_place_of("#warden#2"), Vec2(-8, -8)), 1e-3);
}

TEST_F(Version1, TheEditorsRecordingShowsEachSecondAsItWasStored) {
  open();
  const Result<> opened = open_recording(*bench, shipped / "editor.recording");
  ASSERT_TRUE(opened) << opened.error();
  const Recording& recording = play().session()->recording();
  EXPECT_EQ(recording.end, 480);
  EXPECT_THAT(play().session()->sources().costumes, SizeIs(1));
  EXPECT_EQ(recording.fidelity_at(301), Fidelity::approximate);
  ASSERT_THAT(recording.segments[0].snapshots, SizeIs(9));
  for (const Snapshot& snapshot : std::span(recording.segments[0].snapshots).subspan(1)) {
    play().skip(steps_per_second);
    EXPECT_EQ(recording.fidelity_at(snapshot.step), Fidelity::stored);
    EXPECT_EQ(play().session()->world().hash(), hash_of(snapshot.unpack().state)) << snapshot.step;
  }
}

TEST_F(Version1, BothRecordingsAnswerWhyAndSayThatItIsApproximate) {
  for (const char* name : {"game.recording", "editor.recording"}) {
    const std::string why =
        fmt::format("skulk why . --agent warden --at 6 --recording '{}'", (shipped / name).string());
    const ProgramResult answer = run_shell(files.path, why);
    EXPECT_THAT(answer.out,
                AllOf(HasSubstr("is in Walking"), HasSubstr("Resting → Walking"), HasSubstr("“Challenge”"),
                      HasSubstr("“Patrol to the next wait”"), HasSubstr("5.78 s"), HasSubstr("round.xml:")));
    EXPECT_THAT(answer.errors, HasSubstr("from another build"));
    EXPECT_EQ(nlohmann::json::parse(run_shell(files.path, why + " --json").out)["approximate"], true);
  }
}

}  // namespace
}  // namespace skulk
