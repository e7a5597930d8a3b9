#include <pugixml.hpp>

#include "core/base/random.h"
#include "runtime/data/state/animator_pool.h"
#include "runtime/systems/animation/attachments.h"
#include "tests/support/level_fixture.h"
#include "tests/support/sample_copy.h"

namespace skulk {

namespace {

class SampleGames : public LevelFixture {};

class EachSample : public SampleGames, public testing::WithParamInterface<const char*> {};
class EachCrowdedSample : public EachSample {};

TEST_P(EachSample, HasNoWarningAndPassesItsPlaytests) {
  copy_sample(GetParam(), files);
  EXPECT_EQ(run_program("skulk", {"check", files.path}).errors, "");
  const ProgramResult result = run_program("skulk", {"test", files.path});
  EXPECT_EQ(result.status, 0) << result.errors;
}

TEST_P(EachCrowdedSample, HasOneTraceWhateverTheOrderOfItsObjectsAndTheThreads) {
  copy_sample(GetParam(), files);
  // Where there is the most going on, with more agents than one task takes.
  const bool is_manor = std::string_view(GetParam()) == "manor";
  pugi::xml_document level;
  ASSERT_TRUE(level.load_file((files.path / main_level).c_str()));
  level.select_node("//player").node().attribute("position") = is_manor ? "-3 0 7" : "0 0 0";
  level.select_node("//player").node().append_attribute("invulnerable") = true;
  const std::string spawner = fmt::format(
      R"(<spawner id="more" position="0 0 4" radius="9"><wave archetype="{}" count="90"/></spawner>)",
      is_manor ? "guard" : "rat");
  level.first_child().append_buffer(spawner.c_str(), spawner.size());
  const auto trace_on = [&](const char* threads) {
    level.save_file((files.path / main_level).c_str());
    const ProgramResult result = run_program("skulk", {"play", files.path, "--seconds", "20", "--threads",
                                                       threads, "--trace", files.path / "trace"});
    EXPECT_EQ(result.errors, "");
    return files.read("trace");
  };
  const std::string first = trace_on("1");
  EXPECT_THAT(first, AllOf(HasSubstr("more#90"), HasSubstr(R"("event":"hurt")")));

  Random random{5};
  for (const pugi::xpath_node& object : level.select_nodes("//layer/*"))
    random.below(2) == 0 ? level.first_child().prepend_move(object.node())
                         : level.first_child().append_move(object.node());
  EXPECT_TRUE(trace_on("4") == first);
}

INSTANTIATE_TEST_SUITE_P(Games, EachSample,
                         testing::Values("banquet", "horde", "manor", "outpost", "temple", "tomb",
                                         "village"));
INSTANTIATE_TEST_SUITE_P(Games, EachCrowdedSample, testing::Values("manor", "tomb"));

/// An edit that switches a rule off, and the playtest that must then fail.
struct Sabotage {
  const char* sample;
  const char* playtest;
  const char* file;
  const char* rule;
  const char* without;
};

void PrintTo(const Sabotage& sabotage, std::ostream* out) {
  *out << sabotage.playtest;
}

class WithoutItsRule : public SampleGames, public testing::WithParamInterface<Sabotage> {};

TEST_P(WithoutItsRule, APlaytestFails) {
  const auto& [sample, playtest, file, rule, without] = GetParam();
  copy_sample(sample, files);
  ASSERT_THAT(files.read(file), HasSubstr(rule));
  files.write(file, replace_all(files.read(file), rule, without));
  EXPECT_THAT(run_program("skulk", {"test", files.path / fmt::format("playtests/{}.playtest", playtest)}).out,
              testing::StartsWith("FAIL"));
}

constexpr auto archetypes = "tables/archetypes.csv";
constexpr auto ghost = "behaviours/ghost.scxml";
constexpr auto guard = "behaviours/guard.xml";

INSTANTIATE_TEST_SUITE_P(
    Games, WithoutItsRule,
    testing::Values(Sabotage{"manor", "alley", archetypes, ",4,0.5,", ",4,1000,"},
                    Sabotage{"manor", "alarm", guard, R"(range="22" about="{spot}")", R"(range="22")"},
                    Sabotage{"manor", "pond", guard, R"(reach="1.9")", R"(reach="0.3")"},
                    Sabotage{"manor", "pond", "project.skulk", R"(cost="forbidden")", R"(cost="1")"},
                    Sabotage{"manor", "amiss-door", "tables/senses.csv", "true", "false"},
                    Sabotage{"manor", "amiss-light", "tables/senses.csv", "true", "false"},
                    Sabotage{"manor", "amiss-loot", "tables/senses.csv", "true", "false"},
                    Sabotage{"manor", "ghost-moving", ghost, "receding(player(), self) > 0.3", "true"},
                    Sabotage{"manor", "ghost-light", ghost, "lamplight(self) &lt; 0.2", "true"},
                    Sabotage{"manor", "ghost-close", ghost, "distance(self, player()) > 3", "true"},
                    Sabotage{"manor", "ghost-scene", main_level, R"(send="interrupted")",
                             R"(send="nothing")"},
                    Sabotage{"manor", "hiding", "prefabs/bush.prefab", "everybody", "nobody"},
                    Sabotage{"manor", "hiding", "prefabs/table.prefab", "crouching", "nobody"},
                    Sabotage{"tomb", "surround", archetypes, ",1.5,110,", ",0,110,"},
                    Sabotage{"tomb", "in-line", archetypes, ",1.5,110,1.5,", ",1.5,180,0,"},
                    Sabotage{"tomb", "mimic", "behaviours/mimic.xml", R"(<Teleport target="{refuge}"/>)",
                             "<AlwaysSuccess/>"},
                    Sabotage{"tomb", "attacks", "behaviours/hero.xml", R"(buffer="0.4")", R"(buffer="0")"}));

constexpr auto guardian = "behaviours/guardian.xml";
constexpr auto movement = "tables/movement.csv";
constexpr auto yard = "levels/yard.level";
INSTANTIATE_TEST_SUITE_P(
    Village, WithoutItsRule,
    testing::Values(
        Sabotage{"village", "hourglass", "behaviours/trail.xml", R"(targets="folk")", R"(targets="child")"},
        Sabotage{"village", "notch", "behaviours/trail.xml", R"(<PlaySound file="sounds/chime.wav"/>)",
                 R"(<Emit stimulus="caught" range="5" sound="false"/>)"},
        Sabotage{"village", "empty-loop", "behaviours/trail.xml", "'power', -10", "'power', 0"},
        Sabotage{"village", "villager", "queries/safe-place.query", R"(by="path")", R"(by="distance")"},
        Sabotage{"village", "villager", "behaviours/villager.scxml", R"(event="caught" target="Faint")",
                 R"(event="boo" target="Faint")"},
        Sabotage{"village", "villager", "behaviours/villager.scxml", "'woken', faint_seconds", "'woken', 99"},
        Sabotage{"village", "child", "tables/senses.csv", ",3.5", ",0"},
        Sabotage{"village", "child", "behaviours/child.scxml", "'courage', -100", "'courage', 0"},
        Sabotage{"village", "exorcist", "behaviours/flee.xml", R"(range="16")", R"(range="0")"},
        Sabotage{
            "village", "exorcist", "behaviours/exorcist.scxml",
            R"(<transition event="scare" target="Cleanse"/>)",
            R"x(<transition cond="In('Idle') &amp;&amp; distance(self, player()) &lt; 3" target="Cleanse"/>)x"},
        Sabotage{"village", "exorcist", "tables/effects.csv", ",-1,", ",0,"},
        Sabotage{"village", "leash", "prefabs/kennel.prefab", R"( leash="rope")", ""}));
INSTANTIATE_TEST_SUITE_P(
    Temple, WithoutItsRule,
    testing::Values(
        Sabotage{"temple", "patrol", yard, R"( wait="2.5" action="look-around")", ""},
        Sabotage{"temple", "alert", guardian, "alertness() == 1", "false"},
        Sabotage{"temple", "alert", guardian, R"(pace="2.4")", R"(pace="1")"},
        Sabotage{"temple", "suspicious", guardian, "heard('noise')", "false"},
        Sabotage{"temple", "suspicious", guardian, "suspicion >= 3", "false"},
        Sabotage{"temple", "surrender", guardian, "> 1000", "&lt; 0"},
        Sabotage{"temple", "grip", guardian, R"(what="prey")", R"(what="prey" slots="3")"},
        Sabotage{"temple", "break-free", "behaviours/pilgrim.scxml", "presses += 1", "presses += 0"},
        Sabotage{"temple", "cliff", guardian, "cliff_reach)", "0)"},
        Sabotage{"temple", "jump", movement, ",1.5,0.8,", ",1.55,0.8,"},
        Sabotage{"temple", "jump", movement, ",1.5,0.8,", ",1.5,0.84,"},
        Sabotage{"temple", "platform", yard, R"(follows="circuit")", R"(follows="circuit" solid="false")"},
        Sabotage{"temple", "straight", yard, R"(<orbit-camera id="shoulder")",
                 R"(<fixed-camera everywhere="true" target="pilgrim" id="shoulder")"},
        Sabotage{"temple", "hairpin", main_level, R"(top_speed="9")", R"(top_speed="900")"},
        Sabotage{"temple", "hairpin", main_level, R"(top_speed="9")", R"(top_speed="1")"},
        Sabotage{"temple", "shadow", movement, ",true", ",false"}));
constexpr auto drills = "behaviours/drills.xml";
constexpr auto rifleman = "behaviours/rifleman.xml";
constexpr auto companion = "behaviours/companion.xml";
INSTANTIATE_TEST_SUITE_P(
    Outpost, WithoutItsRule,
    testing::Values(Sabotage{"outpost", "cover", "project.skulk", R"(id="default")",
                             R"(id="default" cover_height="0")"},
                    Sabotage{"outpost", "suppress", drills, R"(if="holders('flank') > 0")", R"(if="false")"},
                    Sabotage{"outpost", "flank", rifleman, "flanks &amp;", "false &amp;"},
                    Sabotage{"outpost", "grenade", rifleman, "settled > patience", "settled > 999"},
                    Sabotage{"outpost", "grenade", rifleman, "settled > patience", "settled > 0"},
                    Sabotage{"outpost", "dodge", rifleman, "since('grenade') &lt; 1", "false"},
                    Sabotage{"outpost", "body", archetypes, ",120,", ",0,"},
                    Sabotage{"outpost", "search", rifleman, R"(radius="11")", R"(radius="1")"},
                    Sabotage{"outpost", "fall-back", "behaviours/rifleman.scxml", "leader() == ''", "false"},
                    Sabotage{"outpost", "formation", companion, R"(spacing="2.2")", R"(spacing="9")"},
                    Sabotage{"outpost", "line-of-fire", companion, "player()) &lt; 20", "player()) &lt; 0"},
                    Sabotage{"outpost", "revive", companion, "nearest_downed(40)", "nearest_downed(0)"},
                    Sabotage{"outpost", "factions", "tables/factions.csv",
                             "raiders,\nraiders,rangers+garrison", "rangers,\nraiders,rangers"}));
INSTANTIATE_TEST_SUITE_P(Banquet, WithoutItsRule,
                         testing::Values(Sabotage{"banquet", "lure", "behaviours/haunt.xml",
                                                  R"(chance="0.5")", R"(chance="0")"},
                                         Sabotage{"banquet", "lure", "behaviours/haunt.xml",
                                                  R"(distance="2.3")", R"(distance="1.4")"},
                                         Sabotage{"banquet", "dash", movement, ",11,", ",0,"},
                                         Sabotage{"banquet", "rope", movement, ",55,13", ",55,0"}));

TEST_F(SampleGames, AttacksThatAlternateEvery50MillisecondsNeverSnapAJointAndEndInIdle) {
  copy_sample("tomb", files);
  open();
  bench->open_level(*bench->project.document("levels/pit.level"));
  play().watch_playtest(bench->project.document("playtests/attacks.playtest")->root());
  settle();
  const World& world = play().session()->world();
  const AnimationDef& animation = *animation_of(world.definitions(), world.state().identities[0]);
  Poser poser;
  std::vector<Vec3> last;
  // Raises each joint's furthest step.
  const auto follow = [&](const Animator& animator, std::vector<float>& furthest) {
    std::vector<Vec3> joints;
    for (const Mat4& joint : poser.pose(animation, animator)) joints.push_back(origin_of(joint));
    furthest.resize(joints.size());
    for (std::size_t joint = 0; joint < last.size(); ++joint)
      furthest[joint] = std::max(furthest[joint], glm::distance(joints[joint], last[joint]));
    last = joints;
  };

  std::vector<float> in_clips;
  for (const auto* clip : {"idle", "attack-1", "attack-2"}) {
    Animator alone = Animator::at_start(animation);
    alone.start_action(animation, index_by_id(animation.motions, clip), 1.5F, 0);
    last.clear();
    for (int step = 0; step < 31; ++step) {
      alone.advance(animation, step_seconds, nullptr);
      follow(alone, in_clips);
    }
  }
  std::vector<float> in_play;
  last.clear();
  while (play().state() == PlayState::playing) {
    play().skip(1);
    follow(animator_of(world.definitions(), world.state(), 0), in_play);
  }
  for (std::size_t joint = 0; joint < in_play.size(); ++joint)
    EXPECT_LE(in_play[joint], 1.5F * in_clips[joint] + 1e-4F) << animation.skeleton.names[joint];

  Animator idle = Animator::at_start(animation);
  for (Step step = 0; step < world.state().step; ++step) idle.advance(animation, step_seconds, nullptr);
  std::vector<float> from_idle;
  follow(idle, from_idle);
  EXPECT_LT(std::ranges::max(from_idle), 1e-3F);
}

}  // namespace

}  // namespace skulk
