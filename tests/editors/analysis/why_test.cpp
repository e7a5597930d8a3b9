#include <nlohmann/json.hpp>

#include "tests/support/level_fixture.h"

namespace skulk {

namespace {

/// A mistake, one question, and what its answer must say.
struct PlantedFault {
  const char* name;
  const char* objects;
  const char* brain;  ///< A tree for the guard, or states for the villager, who is given the guard's senses.
  std::vector<Word> question;
  std::vector<const char*> answer;
  const char* level = "";
};

void PrintTo(const PlantedFault& fault, std::ostream* out) {
  *out << fault.name;
}

class Asking : public LevelFixture {
 protected:
  void write(std::string_view objects, std::string_view brain, std::string_view level = "") const {
    files.write(main_level,
                fmt::format("<level version=\"1\" {}>\n{}{}</level>\n", level, ground_box, objects));
    files.write("tables/archetypes.csv", replace_all(files.read("tables/archetypes.csv"), "hair,faint,,folk",
                                                     "hair,faint,watchful,folk"));
    if (brain.starts_with("<state") || brain.starts_with("<datamodel")) {
      files.write("behaviours/villager.scxml",
                  fmt::format("<scxml xmlns=\"http://www.w3.org/2005/07/scxml\" version=\"1.0\">\n{}</scxml>",
                              brain));
    } else if (!brain.empty()) {
      files.write_tree(brain);
    }
  }
  [[nodiscard]] ProgramResult why(std::vector<Word> question) const {
    question.insert(question.begin(), {"why", files.path, "--agent", "a"});
    return run_program("skulk", question);
  }
};

class APlantedFault : public Asking, public testing::WithParamInterface<PlantedFault> {};

TEST_P(APlantedFault, IsNamedByOneQuestion) {
  write(GetParam().objects, GetParam().brain, GetParam().level);
  const ProgramResult result = why(GetParam().question);
  EXPECT_EQ(result.status, 0) << result.errors;
  for (const char* words : GetParam().answer) EXPECT_THAT(result.out, HasSubstr(words));
}

constexpr auto lone_guard = R"(<agent id="a" archetype="guard"/>)";
constexpr auto facing_the_player =
    R"(<agent id="a" archetype="guard"/><player id="hero" position="0 0 10" invulnerable="true"/>)";
constexpr auto stand = R"(<Sleep msec="99000"/>)";
constexpr auto hears_an_alarm =
    R"(<state id="Calm"><transition event="alarm" target="Roused"/></state><state id="Roused"/>)";

INSTANTIATE_TEST_SUITE_P(
    Why, APlantedFault,
    testing::Values(
        PlantedFault{
            "wrong_threshold",
            facing_the_player,
            R"x(<Priority><When if="alertness() == 2 &amp;&amp; target_distance() &lt; 0.5" abort="lower_priority"><Strike/></When><Sleep msec="99000"/></Priority>)x",
            {"--at", "5", "--not", "Strike"},
            {"target_distance() < 0.5 was false, with target_distance() = 10", "guard.xml:3"}},
        PlantedFault{
            "key_never_written",
            R"(<agent id="a" archetype="villager"/>)",
            R"(<datamodel><data id="scared" expr="0"/></datamodel><state id="Calm"><transition cond="scared == 1" target="Flee"/></state><state id="Flee"/>)",
            {"--at", "2", "--not", "Flee"},
            {"scared == 1 was false, with scared = 0", "The key scared has never been written",
             "Nothing in this brain writes it"}},
        PlantedFault{
            "writer_never_reached",
            lone_guard,
            R"(<Sequence><Script code="armed := 0"/><ReactiveFallback><Sequence><ScriptCondition code="armed > 0"/><Strike/></Sequence><Sequence><Sleep msec="99000"/><Script code="armed := 1"/></Sequence></ReactiveFallback></Sequence>)",
            {"--at", "2", "--not", "Strike"},
            {"armed > 0 was false, with armed = 0", "The key armed was set to 0 at 0.", "by “armed := 0”"}},
        PlantedFault{
            "short_leash",
            R"(<leash id="kennel" radius="3"/><agent id="a" archetype="dog" leash="kennel"/><player id="hero" position="0 0 8"/>)",
            "",
            {"--at", "6", "--not", "Strike"},
            {"target_distance() < 1.3 was false",
             "Its leash holds it back: that is 3 m long, and its goal lies 5.0 m beyond it.  "
             "[levels/main.level:3]"}},
        PlantedFault{
            "blocked_view",
            R"(<agent id="a" archetype="guard"/><player id="hero" position="0 0 10"/><box id="screen" position="0 1.5 4" size="6 3 0.4"/>)",
            stand,
            {"--at", "2", "--unseen"},
            {"a does not see hero", "In the way: box 'screen', 3.8 m from its eyes."}},
        PlantedFault{
            "shut_door",
            R"(<agent id="a" archetype="guard"/><player id="hero" position="0 0 10"/><door id="gate" position="0 0 5"/>)",
            stand,
            {"--at", "2", "--unseen", "hero"},
            {"In the way: door 'gate'"}},
        PlantedFault{"darkness",
                     facing_the_player,
                     stand,
                     {"--at", "2", "--unseen"},
                     {"Darkness: hero stands in a light of 0.00", "and is 10.0 m away"},
                     R"(daylight="0")"},
        PlantedFault{
            "facing_away",
            R"(<agent id="a" archetype="guard" rotation="0 180 0"/><player id="hero" position="0 0 10"/>)",
            stand,
            {"--at", "2", "--unseen"},
            {"Angle: hero is 180° to its side"}},
        PlantedFault{
            "out_of_range",
            R"(<agent id="a" archetype="villager"/><player id="hero" position="0 0 18"/>)",
            R"(<state id="Calm"><transition event="sense.alert" target="Hunt"/></state><state id="Hunt"/>)",
            {"--at", "2", "--not", "Hunt"},
            {"waits for the event sense.alert",
             "Range: hero is 18.0 m away, and it sees 16 m at most.  [tables/senses.csv:2]"}},
        PlantedFault{
            "misspelt_event",
            R"(<agent id="a" archetype="villager"/>)",
            R"(<state id="Calm"><onentry><send event="wake" delay="1s"/></onentry><transition event="woke" target="Up"/></state><state id="Up"/>)",
            {"--at", "3", "--not", "Calm->Up"},
            {"waits for the event woke, which has not come", "Only these have: wake."}},
        PlantedFault{"higher_priority_never_ends",
                     lone_guard,
                     R"(<Fallback><Sleep name="Nap" msec="99000"/><LookAround/></Fallback>)",
                     {"--at", "2", "--not", "LookAround"},
                     {"“Nap” comes first, and is still running"}},
        PlantedFault{
            "condition_not_watched",
            lone_guard,
            R"x(<Priority><When name="Late" if="time() > 1"><LookAround/></When><Sleep msec="99000"/></Priority>)x",
            {"--at", "3", "--not", "LookAround"},
            {"has not gone back to “Late” since 0.", "time() > 1 was false"}},
        PlantedFault{
            "long_cooldown",
            lone_guard,
            R"(<Fallback><Cooldown name="Rest" msec="60000"><Script name="Shout" code="n := 1"/></Cooldown><Sleep msec="100"/></Fallback>)",
            {"--at", "3", "--not", "Shout"},
            {"It last succeeded at 0.", "“Rest” failed"}},
        PlantedFault{
            "no_path",
            R"(<agent id="a" archetype="guard"/><box id="island" position="30 -0.25 0" size="5 0.5 5"/>)",
            R"(<Sequence><MoveTo target="30 0 0"/><LookAround/></Sequence>)",
            {"--at", "3", "--not", "LookAround"},
            {"No path that it may take leads to 30 0 0."}},
        PlantedFault{"no_way_in",
                     R"(<agent id="a" archetype="villager"/>)",
                     R"(<state id="Calm"/><state id="Orphan"/>)",
                     {"--at", "1", "--not", "Orphan"},
                     {"No transition leads to it."}}),
    [](const auto& fault) { return std::string(fault.param.name); });

TEST_F(Asking, AShoutThatFallsShortIsNamed) {
  write(R"(<agent id="a" archetype="villager" position="0 0 15"/><agent id="crier" archetype="guard"/>)",
        hears_an_alarm);
  files.write_tree(
      R"(<Sequence><Sleep msec="500"/><Emit stimulus="alarm" range="10"/><Sleep msec="99000"/></Sequence>)");
  EXPECT_THAT(why({"--at", "3", "--not", "Roused"}).out,
              HasMatch("That carried 10.0 m to its ears, and it was 15.0 m away. It came from crier, by "
                       "“Emit alarm[^\n]*guard.xml"));
}

TEST_F(Asking, AShoutToATagThatNobodyHasSaysWhoWasLeftOutAndCheckNamesTheTag) {
  write(R"(<agent id="a" archetype="villager" position="0 0 5"/><agent id="crier" archetype="guard"/>)",
        hears_an_alarm);
  files.write_tree(
      R"(<Sequence><Sleep msec="500"/><Emit stimulus="alarm" to="folks"/><Sleep msec="99000"/></Sequence>)");
  EXPECT_THAT(
      why({"--at", "3", "--not", "Roused"}).out,
      HasSubstr("It left a out: it was only for the tag 'folks', which nobody has, and its own are 'folk'."));
  EXPECT_THAT(run_program("skulk", {"check", files.path}).errors,
              HasSubstr("guard.xml:3: warning: Emit: nothing has the tag 'folks'; did you mean 'folk'?"));
}

TEST_F(Asking, CheckNamesAMisspeltEventOfSkulksOwnAndNoOther) {
  write(R"(<zone id="z" watches="plaer"><point/><point position="3 0 0"/><point position="0 0 3"/></zone>)",
        R"(<state id="A"><transition event="sense.suspicous press.jupm" target="B"/></state>
           <state id="B"><transition event="sense amiss.door hunt noise.stop press.jump" target="A"/></state>)");
  EXPECT_THAT(
      split(run_program("skulk", {"check", files.path}).errors, "\n"),
      testing::UnorderedElementsAre(HasSubstr("did you mean 'sense.suspicious'?"),
                                    HasSubstr("did you mean 'jump'?"), HasSubstr("did you mean 'player'?")));
}

TEST_F(Asking, CheckNamesANearMissOfAStimulusAClaimOrASquadKeyButNoNameThatMayBeTheGames) {
  write(
      lone_guard,
      R"(<state id="A"><transition event="shoud" target="B"/></state><state id="B"><transition event="shout dusk" target="A"/></state>)");
  files.write_tree(
      R"x(<Claim what="flank"><Sequence><Emit stimulus="shout.loud"/><Script code="share('sighting', 1)"/>
    <ScriptCondition code="heard('shout') || heard('nois') || heard('thunder') || holders('flnk') || shared('sigting', 0)"/></Sequence></Claim>)x");
  EXPECT_THAT(split(run_program("skulk", {"check", files.path}).errors, "\n"),
              testing::UnorderedElementsAre(
                  HasSubstr("'shoud'; did you mean 'shout'?"), HasSubstr("'nois'; did you mean 'noise'?"),
                  HasSubstr("claim 'flnk'; did you mean 'flank'?"), HasSubstr("did you mean 'sighting'?")));
}

TEST_F(Asking, CheckNamesAMisspeltSignalInTheLevelsChart) {
  files.write(
      "behaviours/plot.scxml",
      R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0"><state id="A"><transition event="vault.used vault.use" target="B"/></state><state id="B"/></scxml>)");
  write(R"(<usable id="vault"/>)", "", R"(chart="behaviours/plot.scxml")");
  EXPECT_THAT(split(run_program("skulk", {"check", files.path}).errors, "\n"),
              ElementsAre(HasSubstr("did you mean 'vault.use'?")));
}

TEST_F(Asking, APlayerWithoutARouteIsNotSaidToFailOneAndOneWhoFellIsSaidToHave) {
  write(R"(<player id="a"/>)", "");
  EXPECT_THAT(why({"--at", "2"}).out, Not(HasSubstr("FollowRoute")));
  write(R"(<player id="a" position="30 0 0"/>)", "");
  EXPECT_THAT(why({"--at", "5"}).out, HasSubstr("It fell out of the level"));
}

TEST_F(Asking, AConditionOnAnAttributeLeadsToItsRowAndCheckNamesAStartOutOfRange) {
  write(
      lone_guard,
      R"x(<Fallback><When if="attribute('health') > 500"><LookAround/></When><Sleep msec="300"/></Fallback>)x");
  files.write("tables/attributes.csv", "id,start\nhealth,600\npower,\ncourage,\n");
  EXPECT_THAT(why({"--at", "1", "--not", "LookAround"}).out,
              HasSubstr("The health of a is 100.0 of 100. It starts at 100.  [tables/attributes.csv:2]"));
  files.write("tables/attributes.csv", "id,start\nhealth,\npower,-1\ncourage,\n");
  EXPECT_THAT(run_program("skulk", {"check", files.path}).errors,
              HasSubstr("its start of -1 lies outside its range of 0 to 100"));
}

TEST_F(Asking, PlayOnAPlaytestPlaysItsLevelItsSeedAndItsInputs) {
  files.write("levels/other.level",
              fmt::format(R"(<level version="1">{}<player id="hero"/></level>)", ground_box));
  files.write(
      "playtests/walk.playtest",
      R"(<playtest version="1" level="other" seed="7" seconds="2"><spawn archetype="rat" position="9 0 9"/>
    <spawn at="1" archetype="rat" position="9 0 -9"/></playtest>)");
  const auto played = [&](std::vector<Word> options) {
    options.insert(options.begin(),
                   {"play", files.path / "playtests/walk.playtest", "--seconds", "3", "--json"});
    return nlohmann::json::parse(run_program("skulk", options).out);
  };
  EXPECT_EQ(played({"--record", files.path / "run.recording"})["agents"], 2);
  EXPECT_EQ(played({})["hash"], played({"--seed", "7"})["hash"]);
  EXPECT_NE(played({})["hash"], played({"--seed", "1"})["hash"]);
}

TEST_F(Asking, TheChainLeadsFromATransitionThroughAKeyToTheNoiseAndWhoMadeIt) {
  write(R"(<agent id="a" archetype="villager" position="0 0 5"/><agent id="crier" archetype="guard"/>)",
        R"x(<datamodel><data id="danger" expr="0"/></datamodel>
<state id="Calm"><transition event="alarm"><script>danger = 10 - distance(self, heard_at('alarm'))</script></transition>
<transition cond="danger > 3 &amp;&amp; time() > 2" target="Roused"/></state><state id="Roused"/>)x");
  files.write_tree(
      R"(<Sequence><Sleep msec="500"/><Emit stimulus="alarm" range="10"/><Sleep msec="99000"/></Sequence>)");
  nlohmann::json link = nlohmann::json::parse(why({"--at", "4", "--json"}).out);
  for (const char* words :
       {"a is in Roused", "It took Calm → Roused at 2.", "was true, with danger = 5",
        "The key danger was set to 5 at 0.", "It heard alarm at 0.", "crier follows its tree"}) {
    ASSERT_THAT(link["text"].get<std::string>(), HasSubstr(words));
    EXPECT_TRUE(link.contains("t"));
    link = link["because"].empty() ? link : nlohmann::json(link["because"][0]);
  }
}

TEST_F(Asking, ARecordingGivesTheSameAnswer) {
  write(facing_the_player, "");
  const Path file = files.path / "run.recording";
  ASSERT_EQ(run_program("skulk", {"play", files.path, "--seconds", "4", "--record", file}).status, 0);
  const ProgramResult live = why({"--at", "3"});
  EXPECT_THAT(live.out, HasSubstr("a sees hero"));
  EXPECT_EQ(why({"--at", "3", "--recording", file}).out, live.out);
  EXPECT_THAT(why({"--at", "5", "--recording", file}).errors, HasSubstr("it runs from 0.00 s to 4.00 s"));
}

TEST_F(Asking, AQuestionAboutWhatIsNotThereSaysWhatIs) {
  write(facing_the_player, "");
  EXPECT_THAT(why({"--at", "1", "--not", "Figth"}).errors, HasSubstr("did you mean 'Fight'?"));
  EXPECT_THAT(why({"--at", "1", "--not", "Sequence"}).errors,
              HasSubstr("give one of behaviours/guard.xml:5, "));
  EXPECT_THAT(why({"--at", "0", "--not", "guard.xml:4"}).out, HasSubstr("It has not thought yet."));
  EXPECT_THAT(run_program("skulk", {"why", files.path, "--agent", "b", "--at", "1"}).errors,
              HasSubstr("there is no agent 'b'"));
}

TEST_F(Asking, AskingChangesNothingInTheRun) {
  write(facing_the_player, "");
  open();
  play_for(3);
  const std::uint64_t hash = play().session()->world().hash();
  bench->level()->why.ask_why();
  EXPECT_THAT((*bench->level()->why.answer())->because, Not(IsEmpty()));
  EXPECT_EQ(play().session()->world().hash(), hash);
}

}  // namespace

}  // namespace skulk
