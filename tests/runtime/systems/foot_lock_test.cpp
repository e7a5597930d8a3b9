#include "runtime/systems/pose/foot_lock.h"

#include "runtime/data/state/animator_pool.h"
#include "tests/support/animation_fixture.h"
#include "tests/support/stair_walk.h"

namespace skulk {
namespace {

class FootLocking : public AnimationFixture {
 protected:
  FootLocking() {
    figure = StickFigure::person();
    figure.move("idle", "hips", 1, {{0, -0.134F, 0}, {0, -0.134F, 0}});
    for (const std::string side : {"L", "R"})
      figure.turn("idle", "thigh." + side, 1, {{-30, 0, 0}}).turn("idle", "shin." + side, 1, {{60, 0, 0}});
  }

  void stand(std::string_view legs = R"(<leg joint="foot.L"/><leg joint="foot.R"/>)") {
    load(fmt::format(R"(<clip id="idle" loop="true"/>{})", legs), R"(play="idle" height="1.8")");
  }

  /// One step, in which the body makes this move. Gives the feet in the world.
  std::array<Vec3, 2> move(const Travel& now) {
    pass(step_seconds);
    step_feet(def(), animator, last, last, true);
    body = body.then(last = now);
    const std::span<const Mat4> pose = poser.pose(def(), animator, nullptr, now);
    return {origin_of(body.matrix() * pose[def().legs[0].foot]),
            origin_of(body.matrix() * pose[def().legs[1].foot])};
  }

  void expect_steps_round() {
    std::array<Vec3, 2> before = move({{}, 0.01F});
    int steps = 0;
    for (int step = 0; step < 150; ++step) {
      const std::array<Vec3, 2> feet = move({{}, step < 60 ? 3.0F : 0});
      EXPECT_LT(std::min(feet[0].y, feet[1].y), 0.005) << "both feet are up at step " << step;
      for (std::size_t foot = 0; foot < 2; ++foot) {
        const bool is_down = feet[foot].y < 0.005 && before[foot].y < 0.005;
        EXPECT_LT(glm::distance(feet[foot], before[foot]), is_down ? 0.003 : 0.05) << step;
        steps += before[foot].y < 0.005 && !is_down ? 1 : 0;
      }
      before = feet;
    }
    EXPECT_THAT(steps, AllOf(testing::Ge(4), testing::Le(9)));
    EXPECT_THAT(before[0], IsNear(Vec3(-0.1F, 0, 0), 0.001F));
    EXPECT_TRUE(animator.stepping.is_at_rest());
  }

  Travel body;
  Travel last;
};

TEST_F(FootLocking, ATurnOnTheSpotIsSteppedRoundOneFootAtATime) {
  stand();
  expect_steps_round();
}

TEST_F(FootLocking, SoIsOneWithFeetThatHangFromTheRoot) {
  figure = StickFigure({{"root"},
                        {"hips", 0, {0, 0.866F, 0}},
                        {"thigh.L", 1, {0.1F, 0, 0}},
                        {"shin.L", 2, {0, -0.433F, 0.25F}},
                        {"thigh.R", 1, {-0.1F, 0, 0}},
                        {"shin.R", 4, {0, -0.433F, 0.25F}},
                        {"foot.L", 0, {0.1F, 0, 0}},
                        {"foot.R", 0, {-0.1F, 0, 0}}});
  figure.turn("idle", "hips", 1, {{}, {}});
  stand(R"(<leg joint="foot.L" knee="shin.L"/><leg joint="foot.R" knee="shin.R"/>)");
  expect_steps_round();
}

TEST_F(FootLocking, TheBodyLeansIntoATurn) {
  stand();
  for (int step = 0; step < 90; ++step) move({{0, 3 * step_seconds}, 90 * step_seconds});
  // A quarter of v ω / g, to the left.
  EXPECT_NEAR(animator.stepping.lean.x, 0.25 * 3 * glm::half_pi<double>() / 9.81, 1e-3);
  const Vec3 spine = joint("head") - joint("spine");
  EXPECT_NEAR(std::atan2(spine.x, spine.y), 0.12, 0.005);
}

TEST_F(FootLocking, ASpeedBeyondTheClipsIsSharedBetweenStrideAndPace) {
  figure.turn("walk", "thigh.L", 1, {{-30, 0, 0}, {30, 0, 0}, {-30, 0, 0}});
  load(R"(<parameter id="speed" value="2.88"/><clip id="walk" loop="true"/><leg joint="foot.L"/>
          <blend id="move" x="speed" paced="true"><sample clip="walk" x="2"/></blend>)",
       R"(play="move" height="1.8")");
  EXPECT_NEAR(cycle_seconds(def().motions.back(), {2.88F, 0}), 1 / 1.2, 1e-5);
  EXPECT_NEAR(ClipFeet::of(def(), animator).value().keys[0].position.z, 0.5 * 1.2, 1e-3);
}

TEST_F(FootLocking, ItRewindsWithTheStateAndIsGivenBackAtRest) {
  files.write_tree("<FollowRoute/>");
  open(corner_course);
  play_for(5.6);
  PlaySession& session = *play().session();
  const auto pose = [&] {
    const std::span<const Mat4> joints =
        pose_of(session.world().loaded_level(), session.world().state(), 0, poser).joints;
    return std::vector(joints.begin(), joints.end());
  };
  const Step then = session.now();
  const std::vector<Mat4> before = pose();
  EXPECT_EQ(animator_of(session.world().definitions(), session.world().state(), 0).stepping.is_locking, 1);
  play_for(3);
  session.seek(then);
  EXPECT_EQ(pose(), before);
  session.seek(steps_in(1));
  EXPECT_THAT(session.world().state().animators, IsEmpty());
}

}  // namespace
}  // namespace skulk
