// What a step cannot pay for waits, and the same things wait on every machine.

#include "core/threads/thread_pool.h"
#include "tests/support/played_level.h"

namespace skulk {
namespace {

using Kind = WorldCommand::Kind;

class Budget : public PlayedLevel {
 protected:
  static constexpr int crowd_size = 1100;

  /// A metre apart, among pillars and safe places.
  static std::string crowd(std::span<const std::string_view> archetypes) {
    std::string objects;
    for (int at = 0; at < crowd_size; ++at)
      objects += fmt::format(R"(<agent id="a{:04}" archetype="{}" position="{} 0 {}"/>)", at,
                             archetypes[static_cast<std::size_t>(at) % archetypes.size()], at % 35 - 17,
                             at / 35 - 17);
    for (int at = 0; at < 36; ++at)
      objects += fmt::format(
          R"(<box id="b{0}" position="{1}.5 2 {2}.5" size="0.4 4 0.4"/><marker id="m{0}" tags="safe" position="{2} 0 {3}"/>)",
          at, at % 6 * 6 - 16, at / 6 * 6 - 16, at % 6 * 6 - 13);
    return objects;
  }

  void start_with_tree(std::string_view tree) {
    files.write("tables/archetypes.csv", "id,tree,radius,senses\nbody,behaviours/guard.xml,0.2,ears\n");
    files.write("tables/senses.csv", "id,range\nears,0\n");
    files.write_tree(std::string(tree));
    start(crowd(std::array<std::string_view, 1>{"body"}));
  }

  void shout(Kind kind, const std::string& name, Vec3 place, float range) const {
    world->apply({.kind = kind, .name = name, .position = place, .amount = range});
  }

  [[nodiscard]] std::vector<int> hearings() const {
    std::vector<int> counts(crowd_size);
    for (const Event& event : happened) counts.at(event.agent) += event.kind == EventKind::hear ? 1 : 0;
    return counts;
  }
};

TEST_F(Budget, ACrowdHearsALoudNoiseOnceEachOverAFewSteps) {
  start_with_tree(R"(<Sleep msec="900000"/>)");
  shout(Kind::noise, "noise", {}, 100);
  run(0.1);
  EXPECT_THAT(count_of(EventKind::hear), testing::AllOf(testing::Gt(0), testing::Lt(crowd_size)));
  run(0.05);
  EXPECT_THAT(hearings(), testing::Each(1));
  run(0.5);
  EXPECT_EQ(count_of(EventKind::hear), crowd_size);
}

TEST_F(Budget, HundredsOfStimuliAtOnceAllArrive) {
  start_with_tree(R"(<Sleep msec="900000"/>)");
  std::vector<int> expected(crowd_size);
  for (Index source = 0; source < 900; source += 3) {
    shout(Kind::broadcast, "noise", state().bodies[source].position, 4.5F);
    for (Index agent = 0; agent < crowd_size; ++agent)
      expected[agent] +=
          glm::distance(state().bodies[source].position, state().bodies[agent].position) <= 4.5F ? 1 : 0;
  }
  step();
  EXPECT_THAT(state().late_stimuli, testing::Not(testing::IsEmpty()));
  run(0.5);
  EXPECT_THAT(state().late_stimuli, testing::IsEmpty());
  // Those beside a pillar shuffle a little.
  const int total = std::accumulate(expected.begin(), expected.end(), 0);
  EXPECT_NEAR(static_cast<double>(count_of(EventKind::hear)), total, total / 100.0);
}

TEST_F(Budget, DozensOfLoudNoisesTakeTurnsAndAllArriveWithinASecondOrSo) {
  start_with_tree(R"(<Sleep msec="900000"/>)");
  for (int noise = 0; noise < 30; ++noise) shout(Kind::noise, "noise", {noise - 15, 0, 19}, 200);
  for (Step at = 0; at < steps_in(1.2); ++at) {
    step();
    EXPECT_LT(state().events.size(), 2 * crowd_size) << at;
  }
  EXPECT_THAT(hearings(), testing::Each(30));
}

TEST_F(Budget, ACostlyConditionKeepsNobodyWaitingForEver) {
  std::string walks = "0";
  for (int walk = 0; walk < 12; ++walk) walks += " + path_length('m0', 'm35')";
  start_with_tree(fmt::format(R"(<ReactiveSequence><ScriptCondition code="{} != 0"/><Sequence>
      <FindSpot query="queries/away.query" spot="{{s}}"/><Say topic="wary"/><Sleep msec="900000"/></Sequence></ReactiveSequence>)",
                              walks));
  run(2.5);
  EXPECT_EQ(count_of(EventKind::say), crowd_size);
}

TEST_F(Budget, EverybodyGetsAnswersThoughAllKeepAsking) {
  files.write(
      "queries/wide.query",
      R"(<query version="1"><grid radius="2" spacing="1"/><score by="path"/><score by="distance"/></query>)");
  start_with_tree(
      R"(<Sequence><FindSpot query="queries/wide.query" spot="{s}"/><Say topic="wary"/><Sleep msec="150"/></Sequence>)");
  run(0.2);
  EXPECT_LT(count_of(EventKind::say), crowd_size / 2);
  run(5);
  std::vector<int> answers(crowd_size);
  for (const Event& event : happened) answers.at(event.agent) += event.kind == EventKind::say ? 1 : 0;
  EXPECT_THAT(answers, testing::Each(testing::Gt(0)));
}

TEST_F(Budget, LargeQueriesAreAnsweredOneOrTwoAtATime) {
  files.write(
      "queries/wide.query",
      R"(<query version="1"><grid radius="10" spacing="1"/><score by="path"/><score by="distance"/></query>)");
  start_with_tree(
      R"(<Sequence><FindSpot query="queries/wide.query" spot="{s}"/><Say topic="wary"/><Sleep msec="900000"/></Sequence>)");
  run(1);
  EXPECT_THAT(count_of(EventKind::say), testing::AllOf(testing::Ge(50), testing::Le(120)));
}

TEST_F(Budget, AQueryThatIsPolledDoesNotHaltWhatFollowsIt) {
  start_with_tree(R"(<ReactiveSequence><FindSpot query="queries/away.query" spot="{s}"/>
      <Sequence><Say topic="wary"/><Sleep msec="900000"/></Sequence></ReactiveSequence>)");
  run(2);
  EXPECT_TRUE(std::ranges::any_of(state().minds, &Mind::waited));
  EXPECT_EQ(count_of(EventKind::say), crowd_size);
}

TEST_F(Budget, WhoWaitsDependsOnNeitherThreadsNorWhatAWorldHasCached) {
  start(crowd(std::array<std::string_view, 3>{"guard", "villager", "rat"}) +
        R"(<player id="p" position="19 0 19" invulnerable="true"/>)");
  const std::shared_ptr<const LoadedLevel> level(std::shared_ptr<void>(), &world->loaded_level());
  ThreadPool threads(3);
  bool has_waited = false;
  for (int at = 0; at < 50; ++at) {
    if (at == 10) shout(Kind::noise, "noise", {3, 0, 3}, 200);
    if (at == 14) shout(Kind::broadcast, "scare", {}, 100);
    World fresh(level, state());
    fresh.step(threads);
    step();
    ASSERT_EQ(first_difference(fresh.state(), state()), std::nullopt) << at;
    has_waited =
        has_waited || (!state().late_stimuli.empty() && std::ranges::any_of(state().minds, &Mind::waited));
  }
  EXPECT_TRUE(has_waited);
}

TEST_F(Budget, ALargeWaveComesOverAFewSteps) {
  start(R"(<spawner id="s" radius="18"><wave archetype="rat" count="1000" after="manual"/></spawner>)");
  world->apply({Kind::release_wave, "s"});
  step();
  EXPECT_THAT(state().spawners[0].living, testing::AllOf(testing::Gt(50), testing::Lt(1000)));
  run(0.2);
  EXPECT_EQ(state().spawners[0].living, 1000);
}

}  // namespace
}  // namespace skulk
