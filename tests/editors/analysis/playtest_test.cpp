#include <pugixml.hpp>

#include "core/assets/archetype_rows.h"
#include "core/assets/playtest_types.h"
#include "core/base/archive.h"
#include "core/editing/naming.h"
#include "editors/model/play/game_pad.h"
#include "editors/model/tools/provoke_tool.h"
#include "tests/support/level_fixture.h"

namespace skulk {

namespace {

class Playtests : public LevelFixture {
 protected:
  Playtests() {
    files.keep_player_on_navmesh();
    files.write_level(
        std::string(ground_box) +
        R"(<leash id="kennel" radius="6"/><agent id="rex" archetype="dog" leash="kennel"/><player id="hero" position="0 0 -19" invulnerable="true"/>
      <box id="screen" position="0 1.5 -16" size="9 3 0.4"/><door id="gate" position="12 0 0"/>)");
  }

  ProgramResult test(std::string_view body, std::vector<Word> options = {}) const {
    files.write("playtests/t.playtest",
                fmt::format("<playtest version=\"1\" seconds=\"4\">\n{}\n</playtest>\n", body));
    options.insert(options.begin(), {"test", files.path});
    return run_program("skulk", options);
  }
};

TEST_F(Playtests, AFailureGivesTheLineTheTimeTheAssertionAndItsValues) {
  const ProgramResult result = test(R"x(<place at="1" position="0 0 -7"/>
<never if="state('rex') == 'Attack' &amp;&amp; count('dog') > 0"/>
<eventually by="2" if="count('rat') > 0"/>
<always if="distance('rex', 'kennel') &lt;= 6.01"/>)x");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(
      result.errors,
      HasMatch(
          R"(t.playtest:3: error: at 1\.[0-9]+ s with seed 1, never .* was true, with state\('rex'\) = 'Attack', count\('dog'\) = 1)"));
  EXPECT_THAT(result.errors, HasSubstr("t.playtest:4: error: at 2.00 s with seed 1, eventually "
                                       "\"count('rat') > 0\" had not come true, with count('rat') = 0"));
  EXPECT_THAT(result.errors, Not(HasSubstr(":5:")));
}

TEST_F(Playtests, AssertionsKeepToTheirTimes) {
  const auto passes = [&](const char* assertion) { return test(assertion).status == 0; };
  EXPECT_TRUE(passes(
      R"(<always from="1" until="2" if="time() >= 1 &amp;&amp; time() &lt;= 2"/><eventually by="1" if="time() >= 1"/><eventually by="1" for="2" if="time() > 0.9 &amp;&amp; time() &lt; 3"/>)"));
  EXPECT_FALSE(passes(R"(<eventually by="1" if="time() > 1"/>)"));
  EXPECT_FALSE(passes(R"(<eventually by="1" for="2" if="time() > 0.9 &amp;&amp; time() &lt; 2.8"/>)"));
  EXPECT_FALSE(passes(R"(<eventually for="2" if="time() > 3"/>)"));
}

TEST_F(Playtests, MistakesAreFoundBeforeItRuns) {
  for (const auto& [body, message] :
       {std::pair{R"x(<always if="count('rats') == 0"/>)x", "did you mean 'rat'?"},
        {R"x(<always if="distance('rex', 'kenel') > 0"/>)x", "did you mean 'kennel'?"},
        {R"x(<always if="is_on('rex')"/>)x", "has no state"},
        {R"x(<always if="state('rex')"/>)x", "neither true nor false"},
        {R"(<never from="9" if="true"/>)", "would never be checked"},
        {R"(<always if="laps > 0"/>)", "nothing creates the key 'laps'"},
        {R"(<press input="fly"/>)", "there is no input 'fly'"},
        {R"(<place agent="rez" position="0 0 0"/>)", "did you mean 'rex'?"}}) {
    const ProgramResult result = test(body);
    EXPECT_EQ(result.status, 1) << body;
    EXPECT_THAT(result.errors, AllOf(HasSubstr("t.playtest:2: error"), HasSubstr(message)));
    EXPECT_THAT(run_program("skulk", {"check", files.path}).errors, HasSubstr(message));
  }
}

TEST_F(Playtests, SeedsIncludeBothEndsAndJUnitHasARowForEach) {
  const Path report = files.path / "report.xml";
  const ProgramResult result =
      test(R"(<never from="3" until="3" if="'rex'.x &lt; 0"/>)", {"--seeds", "3..14", "--junit", report});
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file(report.c_str()));
  const pugi::xml_node suite = junit.child("testsuites").child("testsuite");
  const int failures = suite.attribute("failures").as_int();
  EXPECT_EQ(suite.attribute("tests").as_int(), 12);
  EXPECT_TRUE(failures > 0 && failures < 12);
  EXPECT_THAT(result.out, HasSubstr(fmt::format("{} passed, {} failed.", 12 - failures, failures)));
  for (const auto* wrong : {"5..3", "a..b", "-1..2", "1..", "1..99999999"})
    EXPECT_EQ(test("", {"--seeds", wrong}).status, 2) << wrong;
}

TEST_F(Playtests, ARecordingOfKeysAndProvocationsPlaysBackExactly) {
  files.write("playtests/t.playtest",
              R"(<playtest version="1"><always if="true"/><noise position="0 0 0"/></playtest>)");
  open();
  const Handle playtest = bench->project.document("playtests/t.playtest")->root();
  play().record_into(playtest);
  settle();
  GamePad pad(level(), play());
  for (const auto& [key, is_down] : {std::pair{"D", true},
                                     {"Shift", true},
                                     {"W", true},
                                     {"Left", true},
                                     {"Left", false},
                                     {"D", false},
                                     {"Right", true},
                                     {"Shift", false}}) {
    pad.set_key(key, is_down, at({1.2345F, 0, -9.87654F}).ray);
    play().skip(23);
  }
  pad.release_all();
  play().set_at_controls(false);
  level().camera = {.yaw = 195, .pitch = 50, .distance = 40};
  for (const auto& [what, spot] : {std::pair{Provocation::noise, Vec3(3.33F, 0, 1)},
                                   {Provocation::spawn, {-8, 0, 8}},
                                   {Provocation::switch_prop, {12, 1, 0}},
                                   {Provocation::drag, {9, 0, 9}},
                                   {Provocation::damage, {9, 1, 9}}}) {
    tools().use("provoke", std::make_unique<ProvokeTool>(level(), play(), what));
    click(spot);
    play().skip(7);
  }
  const State played = play().session()->world().state();
  play().stop();
  EXPECT_THAT(text_of("playtests/t.playtest"),
              AllOf(HasSubstr("<always"), HasSubstr(R"(to="gate" send="toggle")"), HasSubstr("<damage"),
                    HasSubstr(R"(archetype="guard")"), Not(HasSubstr(R"(position="0 0 0")"))));

  play().watch_playtest(playtest);
  settle();
  play().skip(10'000);
  const State& replayed = play().session()->world().state();
  EXPECT_EQ(play().state(), PlayState::paused);
  EXPECT_EQ(replayed.step, played.step);
  // The playtest's own actor comes between those of the level and the one that was spawned.
  for (const auto& [before, after] : {std::pair{0, 0}, {1, 1}, {2, 3}})
    EXPECT_EQ(first_difference(played.bodies.at(before), replayed.bodies.at(after)), std::nullopt);
}

TEST_F(Playtests, RenamingARowOrAnObjectReachesPlaytests) {
  files.write(
      "playtests/t.playtest",
      R"x(<playtest><always if="count('dog') > attribute('health', 'rex') + distance('kennel', 'hero')"/></playtest>)x");
  open();
  bench->history.apply("", [&](Transaction& edit) {
    rename(edit, archetype_named(bench->project, "dog"), "hound");
    rename(edit, settings_of(bench->project, "attribute")[0], "life");
    rename(edit, object("rex").handle, "fang");
  });
  EXPECT_THAT(text_of("playtests/t.playtest"),
              HasSubstr("count('hound') > attribute('life', 'fang') + distance('kennel', 'hero')"));
  EXPECT_EQ(problems(), "");
}

}  // namespace

}  // namespace skulk
