#include "core/storage/storage.h"
#include "editors/model/scene/wave_schedule.h"
#include "runtime/world/load_level.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

class Spawning : public LevelFixture {
 protected:
  void open_spawner(std::string_view attributes, std::string_view waves, std::string_view more = "") {
    open(fmt::format(R"(<spawner id="s" position="5 0 5" radius="3" {}>{}</spawner>{})", attributes, waves,
                     more));
    listening_ = play().reporter.logged.subscribe([this](const LogEntry& entry) {
      if (entry.what == "appeared")
        arrivals.push_back(fmt::format("{} {}", entry.agent, format_number(seconds_in(entry.step))));
    });
  }

  [[nodiscard]] const World& world() const { return play().session()->world(); }

  std::vector<std::string> arrivals;

 private:
  Subscription listening_;
};

TEST_F(Spawning, WavesComeWhenTheTimelineSays) {
  open_spawner(
      "",
      R"(<wave archetype="rat" count="2"/><wave archetype="dog" count="3" after="2" interval="0.5"/><wave archetype="rat" after="0.25"/>)");
  play_for(5);
  EXPECT_THAT(arrivals, ElementsAre("s#1 0", "s#2 0", "s#3 2", "s#4 2.25", "s#5 2.5", "s#6 3"));
  const std::vector<ScheduledWave> schedule = schedule_of(bench->project, object("s").handle);
  EXPECT_EQ(schedule.at(1).ends(), 3);
  EXPECT_EQ(schedule.at(2).begins, 2.25);
}

TEST_F(Spawning, AWaveWaitsToBeClearedOrReleased) {
  open_spawner(
      "",
      R"(<wave archetype="rat"/><wave archetype="rat" after="cleared"/><wave archetype="rat" after="manual"/>)");
  play_for(10);
  EXPECT_THAT(arrivals, SizeIs(1));
  for (int twice = 0; twice < 2; ++twice) {
    play().remove_agents_of(object("s").handle);
    play_for(1);
    EXPECT_THAT(arrivals, SizeIs(2));
  }
  play().release_wave(object("s").handle);
  play_for(1);
  EXPECT_THAT(arrivals, SizeIs(3));
}

TEST_F(Spawning, AnAgentThatDespawnsItselfCountsAsDead) {
  files.write_tree(R"(<Sequence><Sleep msec="1000"/><Despawn/></Sequence>)");
  open_spawner("", R"(<wave archetype="guard" count="2"/><wave archetype="mimic" after="cleared"/>)");
  play_for(2);
  EXPECT_THAT(arrivals, ElementsAre("s#1 0", "s#2 0", testing::StartsWith("s#3 1.")));
}

TEST_F(Spawning, ItStartsWhenThePlayerEntersItsTrigger) {
  open_spawner(
      "trigger='gate'", R"(<wave archetype="rat"/>)",
      R"(<zone id="gate"><point position="0 0 -2"/><point position="4 0 -2"/><point position="4 0 2"/><point position="0 0 2"/></zone>
                  <agent id="bystander" archetype="mimic" position="2 0 1"/>
                  <route id="r"><point position="9 0 0"/><point position="-9 0 0"/></route><player id="hero" position="-9 0 0" route="r"/>)");
  play_for(30);
  EXPECT_THAT(arrivals, ElementsAre(testing::StartsWith("s#1 3.")));
}

TEST_F(Spawning, AgentsAppearOnTheGroundThatCanBeReachedWithinItsRadius) {
  open_spawner("", R"(<wave archetype="mimic" count="60"/>)",
               R"(<box id="wall" position="6.5 1.5 5" size="0.4 3 20"/>)");
  play_for(0);
  ASSERT_THAT(world().state().bodies, SizeIs(60));
  for (const Body& body : world().state().bodies) {
    EXPECT_LE(ground_distance(body.position, {5, 0, 5}), 3.001);
    EXPECT_LT(body.position.x, 6.1);
  }
}

TEST_F(Spawning, ACopyOfTheStateSpawnsAndWandersAlikeOnOtherThreads) {
  open_spawner(
      "leash='k'",
      R"(<wave archetype="rat" count="150" interval="0.05"/><wave archetype="dog" count="9" after="10"/>)",
      R"(<leash id="k" position="5 0 5" radius="9"/>)");
  play_for(4);
  World copy(
      load_level(from_bytes<Definitions>(to_bytes(world().definitions())).value(), bench->library).value(),
      world().state());
  ParallelFor one_thread;
  for (Step left = steps_in(16); left > 0; --left) copy.step(one_thread);
  play_for(16);
  EXPECT_THAT(copy.state().bodies, SizeIs(159));
  EXPECT_EQ(first_difference(copy.state(), world().state()), std::nullopt);
}

}  // namespace
}  // namespace skulk
