#include "core/assets/animation_lookup.h"
#include "editors/model/animation/clip_tools.h"
#include "tests/support/animation_fixture.h"

namespace skulk {
namespace {

class ClipEdits : public AnimationFixture {
 protected:
  Vec3 joint_at(float seconds, std::string_view name) {
    animator = Animator::at_start(def());
    rest_on("c");
    pass(0);
    pass(seconds);
    return joint(name);
  }
  [[nodiscard]] float duration() const { return def().clips.at(0).duration(); }
};

TEST_F(ClipEdits, TrimReverseAndHoldGiveThePosesWorkedOutOnPaper) {
  figure.move("rise", "hips", 2, {{}, {0, 2, 0}});
  load(R"(<clip id="c" take="rise" start="0.5" end="1.25"/>)");
  EXPECT_FLOAT_EQ(duration(), 0.75F);
  EXPECT_NEAR(joint_at(0.25F, "hips").y, 1.75, 1e-5);
  load(R"(<clip id="c" take="rise" start="0.5" end="1.25" reverse="true" hold="1"/>)");
  EXPECT_FLOAT_EQ(duration(), 1.75F);
  EXPECT_NEAR(joint_at(0.25F, "hips").y, 2, 1e-5);
  EXPECT_NEAR(joint_at(1.5F, "hips").y, 1.5, 1e-5);
  load(R"(<clip id="c" take="rise" start="1" end="1" hold="2"/>)");
  EXPECT_NEAR(joint_at(1.3F, "hips").y, 2, 1e-5);
}

TEST_F(ClipEdits, AClosedLoopEndsAsItBeginsAndKeepsItsStartAndItsTravel) {
  figure.move("limp", "hips", 1, {{}, {0, 0.2F, 3}});
  load(R"(<clip id="c" take="limp" close_loop="0.5" root_motion="travel"/>)");
  EXPECT_NEAR(joint_at(0.5F, "hips").y, 1.1, 1e-5);
  EXPECT_NEAR(joint_at(0.75F, "hips").y, 1.15 - 0.1, 1e-4);
  EXPECT_NEAR(joint_at(1, "hips").y, 1, 1e-4);
  EXPECT_NEAR(def().clips[0].travel_between(0, 1).offset.y, 3, 1e-4);
}

TEST_F(ClipEdits, AMirroredClipMovesTheOtherArmWhateverItsJointsAxes) {
  // The right arm's own axes are turned, as an exporter leaves them.
  const Quat turned = glm::quat_cast(rotation_matrix({0, 0, 90}));
  figure.bones.push_back({"upperarm.R", 4, {}, turned});
  figure.bones.push_back({"forearm.R", 9, {0, 0.5F, 0}});
  figure.bones.push_back({"hand.R", 10, {0, 0.5F, 0}});
  figure.turn("point", "upperarm.L", 1, {{}, {0, -90, 0}}).move("point", "hips", 1, {{}, {0.3F, 0, 0}});
  load(R"(<clip id="c" take="point"/>)");
  EXPECT_THAT(joint_at(1, "hand.L"), IsNear(Vec3(0.3F, 1.5F, 1), 1e-4F));
  EXPECT_THAT(joint_at(1, "hand.R"), IsNear(Vec3(-0.7F, 1.5F, 0), 1e-4F));
  load(R"(<clip id="c" take="point" mirror="true"/>)");
  EXPECT_THAT(joint_at(1, "hand.R"), IsNear(Vec3(-0.3F, 1.5F, 1), 1e-4F));
  EXPECT_THAT(joint_at(1, "hand.L"), IsNear(Vec3(0.7F, 1.5F, 0), 1e-4F));
}

TEST_F(ClipEdits, ASplitSharesOutTheNotifiesAndCutsAWindow) {
  figure.move("rise", "hips", 2, {{}, {0, 2, 0}});
  write_stick(
      R"(<clip id="rise"><notify name="early" time="0.2"/><notify name="late" time="1.5"/><window name="w" time="0.5" length="1"/></clip>)");
  open();
  const std::string before = text_of(stick_animation);
  const Handle root = animation_at(bench->project, stick_animation);
  const auto whole = bench->models.characters.get(bench->project, root);
  split_clip(*bench, *whole, whole->clips[0], 0.8F);
  const auto split = bench->models.characters.get(bench->project, root);
  ASSERT_THAT(split->def.motions, SizeIs(2));
  EXPECT_NEAR(split->def.clips[0].duration(), 0.8, 1e-5);
  EXPECT_THAT(split->def.motions[0].notifies, ElementsAre("early"));
  EXPECT_THAT(text_of(stick_animation),
              AllOf(HasSubstr(R"(name="late" time="0.7")"), HasSubstr(R"(time="0.5" length="0.3")"),
                    HasSubstr(R"(length="0.7")")));
  bench->history.undo();
  EXPECT_EQ(text_of(stick_animation), before);
}

TEST(Blends, DoNotDependOnTheOrderOfTheirClips) {
  Random random{27};
  const auto clip_of = [](Quat rotation) { return ClipDef{{0}, {{rotation}}}; };
  const auto blend = [](std::vector<ClipSample> samples) {
    std::array<Transform, 1> pose;
    sample_clips(samples, pose);
    return pose[0].rotation;
  };
  const std::array spread{clip_of(turn_of({0, glm::radians(100.0F), 0})),
                          clip_of(turn_of({0, glm::radians(-100.0F), 0})), clip_of(no_rotation)};
  EXPECT_NEAR(std::abs(blend({{spread.data(), 0, 0.1F}, {&spread[1], 0, 0.1F}, {&spread[2], 0, 0.8F}}).w), 1,
              1e-6);
  for (int round = 0; round < 300; ++round) {
    std::vector<ClipDef> clips(3 + round % 2);
    std::vector<ClipSample> samples;
    for (ClipDef& clip : clips) {
      clip = clip_of(turn_of({random.between(-3, 3), random.between(-3, 3), random.between(-3, 3)}));
      samples.push_back({&clip, 0, random.between(0.1F, 1)});
    }
    const Quat first = blend(samples);
    while (std::ranges::next_permutation(samples, {}, &ClipSample::clip).found)
      ASSERT_NEAR(std::abs(glm::dot(first, blend(samples))), 1, 1e-5);
  }
}

}  // namespace
}  // namespace skulk
