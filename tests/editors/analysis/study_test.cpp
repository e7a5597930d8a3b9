#include <nlohmann/json.hpp>

#include "editors/model/commands/analysis_commands.h"
#include "tests/support/level_fixture.h"

namespace skulk {

namespace {

/// A guard that tosses a coin for whether the game is won, and a dog that kills a stander.
class Studies : public LevelFixture {
 protected:
  Studies() {
    files.write_level(
        std::string(ground_box) +
        R"(<agent id="a" archetype="guard" position="-15 0 -15"/><agent id="rex" archetype="dog" position="5.5 0 2"/><player id="hero" position="5.5 0 7.5"/>)");
    files.write_tree(R"x(<Sequence><Script code="random(0, 1) &lt; 0.3 ? win('') : 0"/>
<Sleep msec="99000"/>
<LookAround name="Unreached"/></Sequence>)x");
    files.write(
        "playtests/t.playtest",
        R"x(<playtest version="1" seconds="3"><damage amount="90"/><eventually by="2" if="won()"/></playtest>)x");
  }

  [[nodiscard]] ProgramResult test(std::vector<Word> options) const {
    options.insert(options.begin(), {"test", files.path});
    return run_program("skulk", options);
  }
  [[nodiscard]] nlohmann::json results(std::vector<Word> options) const {
    options.insert(options.end(), {"--report", files.path / "report.json"});
    std::ignore = test(options);
    return nlohmann::json::parse(files.read("report.json"))["results"];
  }
};

TEST(Rates, HaveWilsonsInterval) {
  // From Newcombe's comparison of seven methods, 1998.
  EXPECT_NEAR(Rate::of(81, 263).low, 0.2553, 1e-4);
  EXPECT_NEAR(Rate::of(81, 263).high, 0.3662, 1e-4);
  EXPECT_EQ(Rate::of(0, 20).text(), "0.0% (0.0–16.1%)");
}

TEST_F(Studies, CountWinsHeatPlotsAndWhatNeverRan) {
  const nlohmann::json tally = results({"--seeds", "1..60", "--plot", "time() * 2"})[0];
  EXPECT_THAT(tally["won"].get<int>(), AllOf(testing::Gt(8), testing::Lt(30)));
  EXPECT_EQ(tally["passed"], tally["won"]);
  EXPECT_EQ(tally["failures"].size(), 60 - tally["won"].get<std::size_t>());
  EXPECT_EQ(tally["plots"][0]["bands"][50], nlohmann::json({60, 60 * 3000, 3000, 3000}));
  ASSERT_THAT(tally["heat"]["deaths"], SizeIs(1));
  EXPECT_THAT(tally["heat"]["deaths"][0], ElementsAre(5, 0, 7, tally["lost"], testing::_));
  EXPECT_GE(tally["heat"]["detections"][0][3], tally["lost"]);
  const std::string listed = test({"--coverage"}).out;
  EXPECT_THAT(listed, HasSubstr("never ran  behaviours/guard.xml:5: Unreached"));
  EXPECT_THAT(listed, Not(HasSubstr("guard.xml:4")));
}

TEST_F(Studies, ASweepTriesEachValueAndLeavesTheFilesAlone) {
  const auto before = contents_of(files.path / "tables");
  const nlohmann::json tallies = results({"--seeds", "1..10", "--sweep", "archetypes.dog.speed=0, 3"});
  ASSERT_THAT(tallies, SizeIs(2));
  EXPECT_EQ(tallies[0]["variant"], "dog.speed=0");
  EXPECT_EQ(tallies[0]["lost"], 0);
  EXPECT_GT(tallies[1]["lost"], 3);
  EXPECT_EQ(contents_of(files.path / "tables"), before);
}

TEST_F(Studies, MistakesInTheOptionsAreNamed) {
  for (const auto& [option, value, message] :
       {std::tuple{"--sweep", "archetypes.dgo.speed=1", "did you mean 'dog'?"},
        {"--sweep", "archetypes.dog.sped=1", "did you mean 'speed'?"},
        {"--sweep", "archetypes.dog.speed=fast", "archetypes.csv:6: error"},
        {"--sweep", "speed=1", "write the sweep like"},
        {"--plot", "distance('rex', 'hreo')", "the level has no object 'hreo'"},
        {"--plot", "win('')", "must change nothing"},
        {"--shard", "0/2", "write the shard like"},
        {"--shard", "3/2", "write the shard like"}}) {
    const ProgramResult result = test({option, value});
    EXPECT_NE(result.status, 0) << value;
    EXPECT_THAT(result.errors, HasSubstr(message));
  }
}

TEST_F(Studies, ShardsUnderGnuParallelMergeIntoTheUnshardedReport) {
  files.write("playtests/u.playtest", R"(<playtest version="1" seconds="1"><always if="true"/></playtest>)");
  const std::string common = "test . --seeds 3..19 --plot \"'rex'.z\" --sweep archetypes.dog.speed=1,3";
  const std::string script = fmt::format(
      "skulk {0} --report whole.json --junit whole.xml >whole.txt || true\n"
      "PARALLEL_HOME=. parallel -q skulk {0} --threads 1 --shard {{}}/3 --report shard-{{}}.json ::: 1 2 3",
      common);
  // Its status counts the shards that had a failure.
  ASSERT_EQ(run_shell(files.path, script).status, 3);

  const auto merge = [&](std::initializer_list<const char*> shards) {
    std::vector<Word> arguments{"join", "--report", files.path / "merged.json", "--junit",
                                files.path / "merged.xml"};
    for (const char* shard : shards) arguments.push_back(files.path / fmt::format("shard-{}.json", shard));
    return run_program("skulk", arguments);
  };
  const ProgramResult merged = merge({"3", "1", "2"});
  EXPECT_EQ(merged.status, 1);
  EXPECT_EQ(merged.out, files.read("whole.txt"));
  EXPECT_TRUE(files.read("merged.json") == files.read("whole.json"));
  EXPECT_EQ(files.read("merged.xml"), files.read("whole.xml"));

  EXPECT_THAT(merge({"1", "3"}).errors, HasSubstr("shard 2/3 is missing"));
  EXPECT_THAT(merge({"1", "2", "2", "3"}).errors, HasSubstr("are both shard 2"));
  files.write("shard-cut.json", files.read("shard-1.json").substr(0, 500));
  EXPECT_THAT(merge({"cut", "2", "3"}).errors, HasSubstr("not a whole report"));
  files.write_tree("<AlwaysSuccess/>");
  std::ignore = test({"--seeds", "3..19", "--plot", "'rex'.z", "--sweep", "archetypes.dog.speed=1,3",
                      "--shard", "1/3", "--report", files.path / "shard-1.json"});
  EXPECT_THAT(merge({"1", "2", "3"}).errors, HasSubstr("other content"));
}

TEST_F(Studies, AFailedRunOpensAtItsMomentWithItsSweptValue) {
  open();
  bench->studies.start({bench->project.document("playtests/t.playtest"),
                        {1, 12},
                        {},
                        {Sweep::parse("archetypes.dog.speed=3,0.25").value()}});
  settle();
  EXPECT_THAT(bench->history.steps(), IsEmpty());
  const Tally::Failure failure = (*bench->studies.findings())->tallies.at(1).failures.back();
  show_failed_run(*bench, 1, failure);
  const PlaySession& run = *play().session();
  EXPECT_EQ(run.now(), 120);
  EXPECT_EQ(run.recording().seed, failure.seed);
  EXPECT_THAT(run.referee()->failures(), SizeIs(1));
  EXPECT_LT(body_of("rex").position.z, 3);
}

TEST_F(Studies, DiffNamesTheFirstDivergenceAndTheChangedOutcomes) {
  const ScratchFolder other;
  std::filesystem::copy(files.path, other.path, std::filesystem::copy_options::recursive);
  const auto diff = [&](std::vector<Word> options = {}) {
    options.insert(options.begin(), {"diff", files.path, other.path, "--seeds", "1..10"});
    return run_program("skulk", options);
  };
  other.write(main_level, replace_all(other.read(main_level), "<agent id=\"a\"",
                                      "<loot id=\"a-coin\" position=\"19 0 19\"/><agent id=\"a\""));
  EXPECT_EQ(diff().out, "same  playtests/t.playtest: 0 of 10 runs diverged\n");
  EXPECT_EQ(diff().status, 0);

  other.write("behaviours/dog.xml",
              replace_all(other.read("behaviours/dog.xml"), "damage=\"15\"", "damage=\"1\""));
  const ProgramResult result = diff();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasMatch(R"(first at [12]\.[0-9]+ s with seed [0-9]+: hero )"));
  EXPECT_THAT(result.out, HasSubstr("failed and lost → failed: "));
  const nlohmann::json alone = nlohmann::json::parse(diff({"--seconds", "4", "--json"}).out)["results"][0];
  EXPECT_EQ(alone["first"]["difference"], "hero has 99 health, and had 85");
  EXPECT_THAT(alone["changed"], IsEmpty());
}

}  // namespace

}  // namespace skulk
