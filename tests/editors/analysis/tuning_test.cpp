#include <nlohmann/json.hpp>

#include "editors/analysis/study/tuner.h"
#include "tests/support/level_fixture.h"
#include "tests/support/sample_copy.h"

namespace skulk {
namespace {

TEST(Tuner, FindsAKnownWinRateOnSeededCurvesWithAnHonestInterval) {
  constexpr int rounds = 200;
  Random random{26};
  int within = 0;
  int covered = 0;
  for (int round = 0; round < rounds; ++round) {
    const double middle = random.between(25, 75);
    const double width = random.between(2, 10) * (round % 2 == 0 ? 1.0 : -1.0);
    const auto rate_at = [&](const Tuner::Trial& trial) {
      return 1 / (1 + std::exp((middle - parse_number(trial.settings[0].second).value()) / width));
    };
    Tuner tuner({TunedRange::parse("a.b.c=0..100").value()},
                TuningGoal::of(TuningGoal::Measure::win_rate, random.between(0.2F, 0.8F)));
    std::uint64_t next_seed = 1;
    while (const Tuner::Trial* trial = tuner.next()) {
      EXPECT_EQ(std::exchange(next_seed, next_seed + trial->seeds.count), trial->seeds.first);
      Measurement sample;
      while (sample.runs < trial->seeds.count) sample.add({1, random.unit() < rate_at(*trial) ? 1U : 0U});
      tuner.take(sample);
    }
    const double truth = rate_at(tuner.result());
    const Rate claimed = tuner.result().sample.estimate(tuner.goal.measure);
    within += tuner.is_met() && std::abs(truth - tuner.goal.wanted) <= 0.03 ? 1 : 0;
    covered += claimed.low <= truth && truth <= claimed.high ? 1 : 0;
  }
  std::cout << within << " within 3 points, and " << covered << " in their interval\n";
  EXPECT_GE(within, rounds * 9 / 10);
  EXPECT_GE(covered, rounds * 92 / 100);
}

/// The game is won with the chance in the guard's key, after the seconds in another.
class Tuning : public LevelFixture {
 protected:
  Tuning() {
    files.write("tables/archetypes.csv",
                "id,tree,key.chance,key.wait\nguard,behaviours/guard.xml,0.1,0.1\nplayer,,,\n");
    files.write_level(std::string(ground_box) + R"(<agent id="a" archetype="guard"/>)");
    files.write(guard_tree,
                R"x(<root BTCPP_format="4"><BehaviorTree ID="Main"><Sequence><Sleep msec="= 1000 * wait"/>
      <Script code="random(0, 1) &lt; chance ? win('') : lose('')"/></Sequence></BehaviorTree><TreeNodesModel><SubTree ID="Main">
      <input_port name="wait" type="double"/><input_port name="chance" type="double"/></SubTree></TreeNodesModel></root>)x");
    files.write("playtests/t.playtest",
                R"x(<playtest version="1" seconds="10"><eventually if="won()"/></playtest>)x");
  }
  [[nodiscard]] ProgramResult tune(std::vector<Word> options) const {
    options.insert(options.begin(), {"tune", files.path / "playtests/t.playtest"});
    return run_program("skulk", options);
  }
};

TEST_F(Tuning, AppliesTheValueThatGivesAWinRateOrADuration) {
  const ProgramResult result =
      tune({"--vary", "archetypes.guard.key.chance=0..1", "--win-rate", "70", "--apply", "--json"});
  ASSERT_EQ(result.status, 0) << result.errors << result.out;
  const double chance = nlohmann::json::parse(result.out)["result"]["values"]["archetypes.guard.key.chance"];
  EXPECT_NEAR(chance, 0.7, 0.04);
  EXPECT_THAT(files.read("tables/archetypes.csv"),
              HasSubstr(fmt::format("guard.xml,{},0.1\n", format_number(chance))));
  EXPECT_THAT(tune({"--vary", "archetypes.guard.key.wait=0..8", "--duration", "3"}).out,
              HasMatch("wait = (2\\.[789]|3)[0-9.]* gives a mean duration"));
}

TEST_F(Tuning, SaysWhyAGoalIsOutOfReachAndChangesNothing) {
  const std::string before = files.read("tables/archetypes.csv");
  const ProgramResult result =
      tune({"--vary", "archetypes.guard.key.chance=0..0.2", "--win-rate", "90", "--apply"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("90% lies beyond both ends of the range"));
  EXPECT_EQ(files.read("tables/archetypes.csv"), before);
  EXPECT_THAT(tune({"--vary", "archetypes.gard.speed=1..2", "--win-rate", "50"}).errors,
              HasSubstr("did you mean 'guard'?"));
}

TEST_F(Tuning, TwoSweepsGiveEveryPair) {
  std::ignore = run_program(
      "skulk", {"test", files.path, "--seeds", "1..4", "--sweep", "archetypes.guard.key.chance=0,1",
                "--sweep", "archetypes.guard.key.wait=1,20", "--report", files.path / "report.json"});
  const nlohmann::json report = nlohmann::json::parse(files.read("report.json"));
  std::vector<int> wins;
  for (const auto& result : report["results"]) wins.push_back(result["won"]);
  EXPECT_THAT(wins, ElementsAre(0, 4, 0, 0));
}

TEST_F(Tuning, ABotThatFindsNoWayToItsGoalFailsThePlaytestAndSaysSo) {
  files.write_level(
      std::string(ground_box) +
      R"(<player id="hero"/><box id="island" position="30 -0.25 0" size="5 0.5 5"/><usable id="vault" position="30 0 0" prompt="Open"/>)");
  files.write("playtests/t.playtest",
              R"(<playtest version="1" seconds="20"><bot goals="vault"/></playtest>)");
  EXPECT_THAT(run_program("skulk", {"test", files.path}).errors,
              HasSubstr("the bot had found no way to 'vault'"));
  EXPECT_THAT(tune({"--vary", "playtest.bot.accuracy=0..1", "--win-rate", "50"}).out,
              HasSubstr("100 of 100 games were neither won nor lost"));
}

TEST(Bot, WinsTheOutpostMoreOftenWithABetterAim) {
  const ScratchProject files;
  copy_sample("outpost", files);
  std::ignore =
      run_program("skulk", {"test", files.path / "playtests/assault.playtest", "--seeds", "1..12", "--sweep",
                            "playtest.bot.accuracy=0,1", "--report", files.path / "report.json"});
  const nlohmann::json results = nlohmann::json::parse(files.read("report.json"))["results"];
  EXPECT_LT(results[0]["won"].get<int>() + 4, results[1]["won"].get<int>());
}

}  // namespace
}  // namespace skulk
