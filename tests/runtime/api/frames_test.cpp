// A game at any frame rate.
#include "tests/support/game_fixture.h"

namespace skulk {
namespace {

struct Pace {
  double frames_per_second = 60;
  float time_scale = 1;

  [[nodiscard]] double game_seconds() const { return time_scale / frames_per_second; }
};
constexpr std::array paces{Pace{60}, Pace{30}, Pace{144}, Pace{47}, Pace{60, 0.1F}, Pace{30, 3}};

class Frames : public GameFixture {
 protected:
  skulk_frame advance(Pace pace) {
    skulk_frame frame{};
    EXPECT_OK(skulk_advance(world, 1 / pace.frames_per_second, pace.time_scale, 10, &frame));
    return frame;
  }
  void restart() { ASSERT_OK(skulk_create_world(pack, &def, &world)); }
  [[nodiscard]] skulk_body body(const char* name) const {
    const std::vector<skulk_body> bodies = list(skulk_list_bodies);
    return *std::ranges::find(bodies, agent(name).index,
                              [](const skulk_body& each) { return each.agent.index; });
  }
  [[nodiscard]] std::vector<Vec3> joints(const char* name) const {
    std::vector<skulk_mat4> pose(256);
    std::uint32_t count = 0;
    EXPECT_OK(skulk_get_pose(world, agent(name), pose.data(), 256, &count));
    std::vector<Vec3> places;
    for (const skulk_mat4& joint : std::span(pose).first(count))
      places.emplace_back(joint.m[12], joint.m[13], joint.m[14]);
    return places;
  }
  [[nodiscard]] Vec3 eye() const {
    skulk_camera camera{};
    EXPECT_OK(skulk_get_camera(world, &camera));
    return from_c(camera.eye);
  }
};

constexpr auto long_walk = R"(<route id="line"><point position="-18 0 0"/><point position="18 0 0"/></route>
  <agent id="walker" archetype="guard" position="-18 0 0" rotation="0 90 0" route="line"/>)";

TEST_F(Frames, GiveTheSameRunAndEventsAsSteps) {
  start(long_walk);
  run(6);
  const std::uint64_t stepped = hash(world);
  const auto expected = std::exchange(happened, {});
  ASSERT_THAT(expected, Not(IsEmpty()));
  for (const Pace pace : {Pace{30}, Pace{144}, Pace{60, 0.1F}, Pace{30, 3}}) {
    restart();
    Step steps = 0;
    for (int frame = 0; frame < std::lround(6 / pace.game_seconds()); ++frame) {
      steps += advance(pace).steps;
      for (const skulk_event& event : list(skulk_list_events)) happened.emplace_back(event.kind, event.name);
    }
    EXPECT_EQ(steps, 360);
    EXPECT_EQ(hash(world), stepped);
    EXPECT_EQ(std::exchange(happened, {}), expected) << pace.frames_per_second;
  }
}

TEST_F(Frames, ShowBodiesAndPosesThatMoveEvenly) {
  start(long_walk);
  for (const Pace pace : paces) {
    restart();
    run(3);
    advance({30});
    const double stride = info("walker").velocity.x * pace.game_seconds();
    for (int frame = 0; frame < 40; ++frame) {
      const float before = body("walker").position.x;
      const Vec3 root_before = joints("walker").at(0);
      const Vec3 limb_before = joints("walker").at(5) - root_before;
      advance(pace);
      EXPECT_NEAR(body("walker").position.x - before, stride, 0.01 * stride) << pace.frames_per_second;
      EXPECT_NEAR(joints("walker")[0].x - root_before.x, stride, 0.2 * stride);
      ASSERT_NE(joints("walker").at(5) - joints("walker")[0], limb_before)
          << "even in a frame without a step";
    }
  }
}

TEST_F(Frames, KeepTheCameraEvenBehindAPlayerThatTheGameMoves) {
  start(R"(<player id="hero" position="-15 0 0"/>)");
  for (const Pace pace : paces) {
    restart();
    const double stride = 4 * pace.game_seconds();
    for (int frame = 0; frame * stride < 20; ++frame) {
      const double x = frame * stride - 15;
      const Vec3 before = eye();
      ASSERT_OK(skulk_place_body(world, agent("hero"), {static_cast<float>(x), 0, 0}, 90));
      advance(pace);
      ASSERT_EQ(body("hero").position.x, static_cast<float>(x));
      if (x < 0) continue;
      ASSERT_NEAR(eye().x - before.x, stride, 0.03 * stride) << pace.frames_per_second;
    }
  }
}

TEST_F(Frames, LetAGuardHearTheSameFootsteps) {
  files.write_tree("<AlwaysSuccess/>");
  def.sight = [](skulk_vec3, skulk_vec3, void*) -> skulk_sight { return SKULK_SIGHT_BLOCKED; };
  start(R"(<agent id="ear" archetype="guard"/><player id="hero" position="3 0 0"/>)");
  const auto heard = [&](Pace pace, float radius) {
    restart();
    std::ptrdiff_t count = 0;
    for (int frame = 0; frame * pace.game_seconds() < 10; ++frame) {
      const auto angle = static_cast<float>(3 * frame * pace.game_seconds() / radius);
      EXPECT_OK(
          skulk_place_body(world, agent("hero"), {radius * std::cos(angle), 0, radius * std::sin(angle)}, 0));
      advance(pace);
      count += std::ranges::count(list(skulk_list_events), SKULK_EVENT_HEAR, &skulk_event::kind);
    }
    EXPECT_NEAR(glm::length(from_c(info("hero").velocity)), 3, 0.02);
    return static_cast<double>(count);
  };
  const double usual = heard({60}, 3);
  EXPECT_GT(usual, 10);
  for (const Pace pace : paces) {
    EXPECT_NEAR(heard(pace, 3), usual, 1) << pace.frames_per_second;
    EXPECT_EQ(heard(pace, 12), 0) << pace.frames_per_second;
  }
}

TEST_F(Frames, DoNotSlideThroughATeleport) {
  start(long_walk);
  advance({40});
  ASSERT_OK(skulk_teleport(world, agent("walker"), {0, 0, 10}, 0));
  EXPECT_NEAR(body("walker").position.z, 10, 0.01);
  EXPECT_NEAR(joints("walker")[0].z, 10, 0.2);
}

TEST_F(Frames, CatchUpOnlySoFarAndRefuseNonsense) {
  start(long_walk);
  skulk_frame frame{};
  ASSERT_OK(skulk_advance(world, 2, 1, 6, &frame));
  EXPECT_EQ(frame.steps, 6);
  EXPECT_NEAR(frame.dropped_seconds, 1.9, 1e-4);
  ASSERT_OK(skulk_advance(world, 1.0 / 120, 1, 6, &frame));
  EXPECT_EQ(frame.steps, 0);
  EXPECT_NEAR(frame.blend, 0.5, 1e-4);
  ASSERT_OK(skulk_advance(world, 1, 0, 6, &frame));
  EXPECT_EQ(frame.steps, 0);
  EXPECT_THAT(skulk_advance(world, -1, 1, 6, nullptr), IsRefused(SKULK_ERROR_ARGUMENT, "seconds"));
  EXPECT_THAT(skulk_advance(world, 1, NAN, 6, nullptr), IsRefused(SKULK_ERROR_ARGUMENT, "time_scale"));
  EXPECT_THAT(skulk_advance(world, 1, 1, 0, nullptr), IsRefused(SKULK_ERROR_ARGUMENT, "most_steps"));
}

TEST_F(Frames, ASaveBetweenTwoStepsPlaysOnAsTheRunDid) {
  start(long_walk);
  const auto hash_after = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) advance({50});
    return hash(world);
  };
  for (int fifths = 0; fifths < 5; ++fifths) {
    restart();
    hash_after(10 + fifths);
    const std::string bytes = bytes_from(skulk_save);
    const std::vector<std::uint64_t> expected{hash_after(1), hash_after(1), hash_after(1), hash_after(1)};
    ASSERT_OK(skulk_restore(world, bytes.data(), bytes.size()));
    for (const std::uint64_t each : expected) EXPECT_EQ(hash_after(1), each) << fifths;
  }
}

}  // namespace
}  // namespace skulk
