#include <gtest/gtest.h>

#include "tests/support/animation_fixture.h"

namespace skulk {
namespace {

/// 'slow' takes 2 s and 'quick' 1 s. Each moves the hips along an axis of its own, by its share of the clip.
class Timing : public AnimationFixture {
 protected:
  Timing() {
    figure.move("slow", "hips", 2, {{}, {1, 0, 0}})
        .move("quick", "hips", 1, {{}, {0, 0, 1}})
        .move("still", "hips", 5, {{}, {0, 1, 0}});
  }
  [[nodiscard]] auto count(std::string_view name) const { return std::ranges::count(heard, name); }
};

TEST_F(Timing, NotifiesFireOnceInOrderWhateverTheSteps) {
  for (const int steps : {1, 2, 7, 210, 1000}) {
    heard.clear();
    load(
        R"(<clip id="quick" loop="true"><notify name="c" time="1"/><notify name="b" time="0.25"/><notify name="a"/></clip>)",
        R"(play="quick")");
    for (int step = 0; step < steps; ++step) pass(3.5F / static_cast<float>(steps));
    EXPECT_THAT(heard, ElementsAre("a", "b", "c", "a", "b", "c", "a", "b", "c", "a", "b")) << steps;
  }
}

TEST_F(Timing, AnActionEndsOnceOnTheStepThatItsLengthGives) {
  load(R"(<clip id="still" loop="true"/><clip id="quick" rate="2"><notify name="last" time="1"/></clip>)",
       R"(play="still")");
  const Index ticket = animator.start_action(def(), motion("quick"));
  for (int step = 0; step < 29; ++step) pass(step_seconds);
  EXPECT_THAT(heard, IsEmpty());
  pass(step_seconds);
  EXPECT_EQ(animator.layers[0].finished, ticket);
  pass(3);
  EXPECT_THAT(heard, ElementsAre("last", "end of quick"));
  EXPECT_EQ(animator.layers[0].mix.now.motion, motion("still"));
}

TEST_F(Timing, WhatFadesOutIsSilent) {
  load(R"(<clip id="quick"><notify name="hit" time="0.5"/></clip><clip id="slow" fade="1"/>)",
       R"(play="quick")");
  pass(0.4F);
  rest_on("slow");
  pass(0.3F);
  EXPECT_THAT(heard, IsEmpty());
}

TEST_F(Timing, ABlendFiresASharedNotifyOnceACycleHoweverItsWeightsSwing) {
  load(
      R"(<parameter id="p"/><clip id="slow"><notify name="step" time="0.4"/></clip><clip id="quick"><notify name="step" time="0.8"/></clip>
          <blend id="mix" x="p"><sample clip="slow"/><sample clip="quick" x="1"/></blend>)",
      R"(play="mix")");
  Random random{3};
  for (int cycles = 0; cycles < 50;) {
    const float before = animator.layers[0].mix.now.phase;
    animator.parameters[0] = random.unit();
    pass(random.between(0, 0.15F));
    if (animator.layers[0].mix.now.phase < before) {
      ASSERT_EQ(count("step"), ++cycles);
    }
  }
}

TEST_F(Timing, ANotifyOfOneClipNeedsHalfOfTheBlend) {
  load(
      R"(<parameter id="p" value="0.4"/><clip id="slow"/><clip id="quick"><notify name="pant" time="0.1"/></clip>
          <blend id="mix" x="p"><sample clip="slow"/><sample clip="quick" x="1"/></blend>)",
      R"(play="mix")");
  pass(0.8F);
  animator.parameters[0] = 1;
  pass(0.4F);
  EXPECT_EQ(count("pant"), 0);
  pass(0.3F);
  EXPECT_EQ(count("pant"), 1);
}

TEST_F(Timing, ClipsKeepInStepByPhaseOrByTheirMarkers) {
  const auto members = R"(<parameter id="p" value="0.5"/>
      <clip id="slow"><marker name="left" time="0.2"/><marker name="right" time="1.2"/></clip>
      <clip id="quick"><marker name="right" time="0.1"/><marker name="left" time="0.8"/></clip>
      <blend id="mix" x="p" sync="{}"><sample clip="slow"/><sample clip="quick" x="1"/></blend>)";
  const auto shares = [&] { return Vec3(2 * joint("hips").x, 0, 2 * joint("hips").z); };
  load(fmt::format(fmt::runtime(members), "phase"), R"(play="mix")");
  pass(0.3F);
  EXPECT_THAT(shares(), IsNear(Vec3(0.2F, 0, 0.2F), 1e-4F));

  load(fmt::format(fmt::runtime(members), "markers"), R"(play="mix")");
  EXPECT_THAT(shares(), IsNear(Vec3(0.1F, 0, 0.8F), 1e-4F));
  // From left to right takes 1 s and 0.3 s.
  pass(0.65F);
  EXPECT_THAT(shares(), IsNear(Vec3(0.6F, 0, 0.1F), 1e-4F));
}

TEST_F(Timing, AFadeBetweenTwoGaitsKeepsTheFoot) {
  load(R"(<clip id="slow" loop="true"><marker name="left"/><marker name="right" time="1"/></clip>
          <clip id="quick" loop="true" fade="0"><marker name="right"/><marker name="left" time="0.5"/><notify name="n" time="0.6"/></clip>)",
       R"(play="slow")");
  pass(0.5F);
  rest_on("quick");
  pass(0);
  EXPECT_NEAR(joint("hips").z, 0.75F, 1e-4F);
  pass(0.5F);
  EXPECT_THAT(heard, IsEmpty());
}

TEST_F(Timing, APacedBlendStepsAsItsSpeedNeedsWhileItsIdleKeepsItsOwnTime) {
  load(
      R"(<parameter id="v"/><clip id="still"><notify name="sigh" time="1"/></clip><clip id="slow"/><clip id="quick"/>
          <blend id="move" x="v" paced="true"><sample clip="still"/><sample clip="slow" x="1"/><sample clip="quick" x="4"/></blend>)",
      R"(play="move")");
  const MotionDef& move = def().motions[motion("move")];
  // The strides are 2 m and 4 m.
  EXPECT_FLOAT_EQ(cycle_seconds(move, {0.5F, 0}), 1 / 0.5F);
  EXPECT_FLOAT_EQ(cycle_seconds(move, {2.5F, 0}), 3 / 2.5F);
  EXPECT_FLOAT_EQ(cycle_seconds(move, {8, 0}), 4 / 8.0F);
  pass(11.5F);
  EXPECT_NEAR(joint("hips").y, 1.3F, 1e-4F);
  EXPECT_EQ(count("sigh"), 3);
}

TEST_F(Timing, AnActionCanBeReplacedOnlyInItsCancelWindow) {
  load(R"(<clip id="quick"><window name="cancel" time="0.5" length="0.2"/></clip><clip id="slow"/>)");
  animator.start_action(def(), motion("quick"));
  std::vector<bool> open;
  for (int tenth = 0; tenth < 11; ++tenth) {
    pass(tenth == 0 ? 0.05F : 0.1F);
    open.push_back(animator.is_open(def(), 0));
  }
  EXPECT_THAT(open, ElementsAre(false, false, false, false, false, true, true, false, false, false, true));
  animator.start_action(def(), motion("slow"));
  EXPECT_TRUE(animator.is_open(def(), 0));
}

}  // namespace
}  // namespace skulk
