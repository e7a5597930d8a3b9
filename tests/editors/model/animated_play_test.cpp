#include <regex>

#include <gtest/gtest.h>

#include "core/storage/storage.h"
#include "core/threads/thread_pool.h"
#include "editors/model/level/figures.h"
#include "runtime/data/state/animator_pool.h"
#include "runtime/systems/animation/attachments.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/world/load_level.h"
#include "tests/support/animation_fixture.h"

namespace skulk {
namespace {

class AnimatedPlay : public AnimationFixture {
 protected:
  void start(std::string_view tree, std::string_view objects = R"(<agent id="g" archetype="guard"/>)") {
    files.write_tree(tree);
    open(objects);
    play_for(0);
  }
  /// The tree once, and then nothing.
  static std::string once(std::string_view nodes) {
    return fmt::format(R"(<Sequence>{}<Sleep msec="1000000"/></Sequence>)", nodes);
  }

  [[nodiscard]] const World& world() const { return play().session()->world(); }
  [[nodiscard]] Animator animator_of(std::string_view id = "g") const {
    return skulk::animator_of(world().definitions(), world().state(),
                              play().session()->agent_of(object(id).handle));
  }
  [[nodiscard]] const AnimationDef& animation() const { return world().definitions().animations[0]; }
  [[nodiscard]] std::string playing(Index layer) const {
    const Index index = animator_of().layers[layer].mix.now.motion;
    return index == no_index ? "" : animation().motions[index].id;
  }
  [[nodiscard]] Vec3 joint_in_world(std::string_view name) {
    const AgentPose pose = pose_of(world().loaded_level(), world().state(), 0, poser);
    return origin_of(pose.placement * pose.joints[animation().skeleton.find(name)]);
  }
  [[nodiscard]] std::optional<std::string> key(Index slot = 0) const {
    return bench->debugger.key_text(slot);
  }
};

TEST_F(AnimatedPlay, AWalkersFeetStandStillOnTheGroundAtAnySpeedAndSize) {
  for (const auto* body :
       {R"(speed="0.8")", R"(speed="1.5")", R"(speed="2")", R"(speed="4")", R"(speed="2.2" height="1.15")"}) {
    start(once(R"(<MoveTo target="0 0 18"/>)"),
          fmt::format(R"(<agent id="g" archetype="guard" position="0 0 -18" {}/>)", body));
    play_for(2);
    std::vector<float> speeds;
    for (int step = 0; step < 180; ++step) {
      const Vec3 before = joint_in_world("foot.L");
      play().skip(1);
      speeds.push_back(ground_distance(before, joint_in_world("foot.L")) / step_seconds);
    }
    // A foot is down for a quarter of the time or more.
    std::ranges::sort(speeds);
    EXPECT_LT(speeds[speeds.size() / 5], 0.1F * body_of("g").speed) << body;
  }
}

TEST_F(AnimatedPlay, PlayClipWaitsForItsNotifyAndThenForItsEnd) {
  start(once(R"(<Script code="stage := 0"/><PlayClip clip="attack-1" until="hit"/><Script code="stage := 1"/>
                <PlayClip clip="attack-1" restart="false"/><Script code="stage := 2"/>)"));
  while (playing(1).empty()) play().skip(1);
  play_for(0.35);
  EXPECT_EQ(key(), "0");
  play_for(0.05);
  EXPECT_EQ(key(), "1");
  play_for(0.37);
  EXPECT_EQ(key(), "1");
  play_for(0.05);
  EXPECT_EQ(key(), "2");
  EXPECT_THAT(events, ElementsAre("passed the notify hit in attack-1"));
}

TEST_F(AnimatedPlay, AnAbortedPlayClipStopsItsClip) {
  start(once(R"(<ForceSuccess><Timeout msec="200"><PlayClip clip="attack-1"/></Timeout></ForceSuccess>)"));
  play_for(0.15);
  EXPECT_EQ(playing(1), "attack-1");
  play_for(0.3);
  EXPECT_EQ(playing(1), "");
  play_for(1);
  EXPECT_THAT(events, IsEmpty());
}

TEST_F(AnimatedPlay, AGeneratedLinkPlaysTheClipThatHasItsKindsName) {
  std::string clips = files.read("animations/biped.anim");
  clips.insert(clips.find(R"(<clip id="attack-1")"), R"(<clip id="drop" take="attack-1" layer="upper"/>)");
  files.write("animations/biped.anim", clips);
  files.write(project_file, std::regex_replace(files.read(project_file), std::regex("<navmesh "),
                                               R"(<navmesh drop_height="3" )"));
  start(
      once(R"(<MoveTo target="6 0 0"/>)"),
      R"(<box id="ledge" position="0 1 0" size="4 2 4"/><agent id="g" archetype="guard" position="0 2 0"/>)");
  EXPECT_EQ(playing(1), "");
  for (int step = 0; step < 300 && world().state().bodies[0].position.y > 1; ++step) play_for(1.0 / 60);
  EXPECT_EQ(playing(1), "drop");
}

TEST_F(AnimatedPlay, ASecondActionWaitsForTheCancelWindowUnlessItIsForced) {
  for (const auto& [force, hits] : {std::pair{false, 2}, {true, 1}}) {
    events.clear();
    start(once(fmt::format(
        R"x(<ParallelAll max_failures="2"><PlayClip clip="attack-1" _onFailure="replaced := time()"/>
        <Delay delay_msec="100"><PlayClip clip="attack-2" force="{}"/></Delay></ParallelAll>)x",
        force)));
    play_for(2);
    EXPECT_THAT(events, SizeIs(hits));
    EXPECT_NEAR(std::stod(key().value()), force ? 0.25 : 0.55, 0.1);
  }
}

TEST_F(AnimatedPlay, AlternatingAttacksNeverSnapAndEndInTheIdlePose) {
  start(once(""));
  Animator own = animator_of();
  const auto longest_move = [&](const std::function<void(int)>& each_step) {
    float longest = 0;
    for (int step = 0; step < 240; ++step) {
      const std::span<const Mat4> pose = poser.pose(animation(), own);
      const std::vector before(pose.begin(), pose.end());
      each_step(step);
      own.advance(animation(), step_seconds, nullptr);
      for (std::size_t i = 0; const Mat4& now : poser.pose(animation(), own))
        longest = std::max(longest, glm::distance(now[3], before[i++][3]));
    }
    return longest;
  };
  const auto every = [&](int steps) {
    return [&, steps](int step) {
      if (step % steps == 0 && step < 130)
        own.start_action(animation(),
                         index_by_id(animation().motions, step / steps % 2 == 0 ? "attack-1" : "attack-2"));
    };
  };
  const float usual = longest_move(every(70));
  for (const int steps : {1, 3, 5, 17}) EXPECT_LT(longest_move(every(steps)), 1.5F * usual) << steps;
  EXPECT_EQ(own.inertialization_count, 0U);
  EXPECT_EQ(own.layers[1].mix.now.motion, no_index);
}

TEST_F(AnimatedPlay, TheAnimationsChartFollowsTheBrainsKeyAndIsDebuggedWithIt) {
  start(once(R"(<Sleep msec="500"/><Script code="sneaking := true"/>)"));
  play_for(0.3);
  EXPECT_EQ(playing(0), "move");
  play_for(0.5);
  EXPECT_EQ(playing(0), "creep");
  std::vector<std::string_view> active;
  for (const PlaySession::Activity& each : play().session()->activity_of(0)) {
    if (each.status == Status::running) active.push_back(bench->project[each.element].id());
  }
  EXPECT_THAT(active, Contains("Sneaking"));
  EXPECT_THAT(active_leaves(world().definitions(), world().state(), 0), IsEmpty());
}

TEST_F(AnimatedPlay, ABrainsOwnStatesPlayAndHearNotifiesAndEnds) {
  files.write("tables/archetypes.csv",
              "id,chart,animation\nguard,behaviours/c.scxml,animations/biped.anim\n");
  files.write("behaviours/c.scxml", R"(<scxml xmlns:skulk="urn:skulk:chart">
    <state id="A" skulk:play="bless"><transition event="notify.bless" target="B" skulk:fade="1.5"/></state>
    <state id="B" skulk:play="faint"><transition event="done.play.faint" target="C"/></state><state id="C"/></scxml>)");
  start(once(""));
  play_for(1.2);
  EXPECT_EQ(playing(0), "faint");
  EXPECT_EQ(animator_of().layers[0].mix.fade.seconds, 1.5F);
  play_for(1.4);
  EXPECT_THAT(active_leaves(world().definitions(), world().state(), 0), ElementsAre("C"));
  EXPECT_EQ(playing(0), "move");
}

TEST_F(AnimatedPlay, RootMotionMovesTheAgentAsFarAsTheNavmeshLets) {
  figure.move("lunge", "hips", 1, {{}, {0, 0, 3}});
  write_stick(R"(<clip id="lunge" root_motion="travel" fade="0"/>)");
  const auto agent =
      R"(<agent id="g" archetype="guard" animation="animations/stick.anim" height="1" rotation="0 90 0"/>)";
  start(once(R"(<PlayClip clip="lunge"/>)"), agent);
  play_for(2);
  EXPECT_NEAR(body_of("g").position.x, 1.5F, 0.01F);
  start(R"(<PlayClip clip="lunge"/>)",
        agent + std::string(R"(<box id="wall" position="3.5 1 0" size="1 2 9"/>)"));
  play_for(5);
  EXPECT_NEAR(body_of("g").position.x, 2.5F, 0.3F);
}

TEST_F(AnimatedPlay, LookAtTurnsTheHeadWhileItsChildRuns) {
  start(once(R"(<LookAt target="5 1.44 5"><Sleep msec="1000"/></LookAt>)"));
  play_for(0.9);
  EXPECT_NEAR(animator_of().gaze.angles.x, 45, 0.1F);
  play_for(0.7);
  EXPECT_EQ(animator_of().gaze.weight, 0);
}

TEST_F(AnimatedPlay, AnyObjectFollowsASocket) {
  files.write("prefabs/torch.prefab",
              R"(<prefab version="1"><light id="flame" position="0 0.5 0"/></prefab>)");
  files.write("tables/archetypes.csv",
              "id,tree,animation,height\nguard,behaviours/guard.xml,animations/biped.anim,\npet,,animations/"
              "quadruped.anim,0.5\n");
  start(once(R"x(<MoveTo target="10 0 0"/><Script code="gap := distance(self, 'tip')"/>)x"),
        R"(<agent id="g" archetype="guard"/>
    <box id="crate" position="5 1 0" size="0.3 2 30" follows="g" socket="head"/>
    <marker id="tip" position="-9 0 -9" follows="g" socket="right-hand"/>
    <instance id="torch" prefab="prefabs/torch.prefab" position="-5 0 5" rotation="0 90 0" follows="g" socket="head"/>
    <agent id="rider" archetype="pet" position="3 0 3" follows="g" socket="head"/>
    <leash id="lead" radius="2" follows="g" socket="left-hand"/><agent id="walked" archetype="pet" position="-1 0 0" leash="lead"/>)");
  play_for(8);
  const Vec3 crown(10, 1.8F, 0);
  EXPECT_THAT(origin_of(carried_shapes(level()).at(object("crate").handle).placed.transform),
              IsNear(crown, 0.35F));
  EXPECT_THAT(shown_position(level(), object("torch/flame").handle), IsNear(crown + 0.5F * up, 0.35F));
  EXPECT_THAT(body_of("rider").position, IsNear(crown, 0.35F));
  EXPECT_NEAR(glm::distance(body_of("walked").position, shown_position(level(), object("lead").handle)), 2,
              0.1F);
  play().watch(0);
  EXPECT_LT(std::stod(key().value()), 0.6);
}

TEST_F(AnimatedPlay, ACopyTakenMidFadeCarriesOnTheSameOnAnyThreads) {
  start(
      R"(<Sequence><PlayClip clip="attack-1" until="hit"/><PlayClip clip="attack-2" force="true" until="hit"/><PlayClip clip="jump"/><Wander/></Sequence>)",
      R"(<spawner id="s" radius="15"><wave archetype="guard" count="150"/></spawner>)");
  play_for(0.5);
  const auto loaded_level =
      load_level(from_bytes<Definitions>(to_bytes(world().definitions())).value(), bench->library).value();
  World copy(loaded_level, from_bytes<State>(to_bytes(world().state())).value());
  ThreadPool threads(3);
  for (int step = 0; step < 150; ++step) copy.step(threads);
  play().skip(150);
  EXPECT_EQ(first_difference(copy.state(), world().state()), std::nullopt);
}

}  // namespace
}  // namespace skulk
