#include <nlohmann/json.hpp>

#include "runtime/systems/context/agent_context.h"
#include "runtime/systems/senses/sight.h"
#include "tests/support/level_fixture.h"
#include "tests/support/sample_copy.h"

namespace skulk {

namespace {

/// A corridor along X, which two side passages cross. In each a guard walks towards it and away again.
class Stealth : public LevelFixture {
 protected:
  void write(std::string_view more = "") const {
    files.write_tree("<FollowRoute/>");
    files.write_level(std::string(R"(
      <box id="corridor" position="0 -0.25 0" size="40 0.5 3"/>
      <box id="west-passage" position="-6 -0.25 -8" size="3 0.5 13"/>
      <box id="east-passage" position="6 -0.25 -8" size="3 0.5 13"/>
      <box id="west-wall" position="-13.75 1.5 -8" size="12.5 4 13"/>
      <box id="middle-wall" position="0 1.5 -8" size="9 4 13"/>
      <box id="east-wall" position="13.75 1.5 -8" size="12.5 4 13"/>
      <route id="west-beat"><point position="-6 0 -6" wait="8" facing="0"/><point position="-6 0 -12" wait="1"/></route>
      <route id="east-beat"><point position="6 0 -6" wait="18" facing="0"/><point position="6 0 -12" wait="1"/></route>
      <agent id="wes" archetype="guard" position="-6 0 -6" route="west-beat"/>
      <agent id="esa" archetype="guard" position="6 0 -6" route="east-beat"/>
      <player id="hero" position="-17 0 0"/>
      <marker id="exit" position="17 0 0"/>)") +
                      std::string(more));
  }

  [[nodiscard]] ProgramResult sneak(std::vector<Word> options) const {
    options.insert(options.begin(), {"sneak", files.path});
    return run_program("skulk", options);
  }

  /// Puts the real player at spots of the map in a real run, and asks each guard's own eyes.
  void expect_the_map_to_agree_with_the_runtime() {
    open();
    ExposureController& controller = bench->level()->exposure;
    controller.show(true);
    settle();
    const ExposureMap& map = *controller.map();
    play().step();
    const std::shared_ptr<const LoadedLevel> loaded_level = play().session()->level()->loaded_level;
    const Index player = loaded_level->lookup->player;
    World world(loaded_level, 1);
    world.remove_agent(player);
    ParallelFor alone;
    Random random{3};
    std::array<int, 2> counts{};
    for (std::size_t frame = 0; frame < map.seen.size(); frame += 1 + random.below(12)) {
      while (world.state().step < map.step_of(frame)) world.step(alone);
      State state = world.state();
      state.identities[player].alive = 1;
      World probe(loaded_level, state);
      for (int sample = 0; sample < 120; ++sample) {
        const std::size_t spot = random.below(map.ground.spots.size());
        probe.apply({.kind = WorldCommand::Kind::teleport, .position = map.ground.spots[spot].position});
        bool is_seen = false;
        for (Index agent = 0; agent < state.identities.size(); ++agent)
          probe.act(agent, [&](const AgentContext& context) {
            const Index senses = context.archetype.traits.senses;
            is_seen = is_seen || (senses != no_index &&
                                  sight_gain(context, loaded_level->definitions.senses[senses], player) > 0);
          });
        ASSERT_EQ(map.seen[frame][spot], is_seen)
            << format_vector(map.ground.spots[spot].position) << " at step " << state.step;
        ++counts.at(is_seen ? 1 : 0);
      }
    }
    EXPECT_THAT(counts, testing::Each(testing::Gt(50)));
  }

  [[nodiscard]] float share_at(Vec3 place) const {
    const ExposureMap& map = *bench->level()->exposure.map();
    const auto nearest = std::ranges::min_element(
        map.ground.spots, {}, [&](const NavPoint& spot) { return glm::distance(spot.position, place); });
    return map.shares[static_cast<std::size_t>(nearest - map.ground.spots.begin())];
  }
};

TEST_F(Stealth, TheSolverFindsAWayThatNeedsTwoWaitsAndItsPlaytestPasses) {
  write();
  const Path saved = files.path / "playtests/way.playtest";
  const ProgramResult result = sneak({"--to", "exit", "--json", "--save", saved, "--horizon", "60"});
  ASSERT_EQ(result.status, 0) << result.out << result.errors;
  const nlohmann::json way = nlohmann::json::parse(result.out);
  ASSERT_THAT(way["waits"], SizeIs(2)) << way["waits"];
  EXPECT_LT(way["waits"][0]["position"][0], -7);
  EXPECT_THAT(way["waits"][1]["position"][0].get<double>(), AllOf(testing::Gt(-5), testing::Lt(5)));
  const ProgramResult played = run_program("skulk", {"test", saved});
  EXPECT_EQ(played.status, 0) << played.errors;

  files.write("playtests/way.playtest", replace_all(files.read("playtests/way.playtest"), "<move",
                                                    "<walk at=\"0.1\" to=\"exit\"/><move"));
  EXPECT_THAT(run_program("skulk", {"test", saved}).errors, HasSubstr("target('wes') == player()"));
}

TEST_F(Stealth, AndFindsNoneOnceAGuardClosesIt) {
  write(R"(<agent id="stopper" archetype="guard" position="6 0 -3"/>)");
  const ProgramResult result = sneak({"--to", "exit", "--horizon", "60", "--hold", "none"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out,
            "There is no way. The search was exhausted at 0.5 m and 0.5 s, up to 60 s, walking. The way is "
            "closed by stopper.\n");
}

TEST_F(Stealth, TheSolverSaysWhatIsWrongWithAQuestion) {
  write();
  EXPECT_THAT(sneak({"--to", "exti"}).errors, HasSubstr("did you mean 'exit'?"));
  EXPECT_THAT(sneak({"--to", "0,0,90"}).errors, HasSubstr("cannot get to 0 0 90 even without guards"));
  EXPECT_THAT(sneak({"--to", "exit", "--hold", "tiptoe"}).errors, HasSubstr("there is no input 'tiptoe'"));
  EXPECT_THAT(sneak({"--to", "exit", "--horizon", "3"}).out,
              HasSubstr("cannot be reached in that time, even without guards"));
}

TEST_F(Stealth, TheExposureMapAgreesWithTheRuntimesSight) {
  write();
  expect_the_map_to_agree_with_the_runtime();
  EXPECT_EQ(share_at({0, 0, 0}), 0);
  // Esa looks this way for 21 s of every 26, and Wes for 11 of 16.
  EXPECT_NEAR(share_at({6, 0, 0}), 0.8, 0.05);
  EXPECT_NEAR(share_at({-6, 0, 0}), 0.7, 0.15);
}

TEST_F(Stealth, AlsoInTheManorsLamplight) {
  copy_sample("manor", files);
  expect_the_map_to_agree_with_the_runtime();
}

TEST_F(Stealth, TheMapFollowsARouteWhileItIsBeingDragged) {
  write();
  open();
  bench->level()->exposure.show(true);
  settle();
  bench->history.preview(
      "", [&](Transaction& edit) { edit.set_text(object("west-beat").children[0], "position", "-1 0 0"); });
  while (bench->level()->exposure.is_busy()) bench->poll();
  EXPECT_GT(share_at({0, 0, 0}), 0);
  bench->history.cancel_preview();
  settle();
  EXPECT_EQ(share_at({0, 0, 0}), 0);
}

}  // namespace

}  // namespace skulk
