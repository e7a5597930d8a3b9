#include "core/assets/movement_types.h"
#include "core/base/random.h"
#include "runtime/mechanics/hook/hook.h"
#include "runtime/systems/movement/motion.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

/// A convex cell of faces without thickness, with acute corners, loose plates, and a piston that sweeps it.
class Cell final : public Terrain {
 public:
  explicit Cell(Random& random) {
    const float size = random.between(5, 40);
    for (int corner = 0; corner < 4; ++corner) {
      const Vec3 way =
          corner == 0
              ? up
              : direction_of(120.0F * static_cast<float>(corner) + random.between(-25, 25)) - up * 0.4F;
      corners_.push_back(way * size * random.between(1, 2.5F));
    }
    for (std::size_t left_out = 0; left_out < 4; ++left_out) faces_.push_back({wall(left_out)});
    const auto anywhere = [&] {
      return Vec3(random.between(-1, 1), random.between(-1, 1), random.between(-1, 1));
    };
    for (int plate = 0; plate < 8; ++plate) {
      const Vec3 place = glm::normalize(anywhere()) * random.between(5, size + 5);
      faces_.push_back({{place + anywhere() * 2.0F, place + anywhere() * 2.0F, place + anywhere() * 2.0F}});
    }
    stroke_ = anywhere() * size * 2.0F;
    piston_ = {anywhere() * size, anywhere() * size, anywhere() * size};
  }

  /// Below zero outside.
  [[nodiscard]] float clearance(Vec3 point) const {
    float least = infinity;
    for (std::size_t left_out = 0; left_out < 4; ++left_out) {
      const Vec3 normal = glm::normalize(area_normal(wall(left_out)));
      least = std::min(least, glm::dot(point - wall(left_out)[0], normal) *
                                  glm::sign(glm::dot(corners_[left_out] - wall(left_out)[0], normal)));
    }
    return least;
  }

  [[nodiscard]] std::vector<Face> faces_in(const Bounds& box) const override {
    std::vector<Face> faces = faces_;
    const Vec3 shift = frame_of(0)[3];
    faces.push_back({{piston_[0] + shift, piston_[1] + shift, piston_[2] + shift}, 0});
    // As a level would, so that asking for too little is found out.
    std::erase_if(faces, [&](const Face& face) {
      Bounds own;
      for (const Vec3 corner : face.corners) own.add(corner);
      return !own.overlaps(box);
    });
    return faces;
  }
  [[nodiscard]] Mat4 frame_of(Index /*piece*/) const override {
    return compose(stroke_ * std::cos(seconds), {}, Vec3(1));
  }

  float seconds = 0;

 private:
  [[nodiscard]] Triangle wall(std::size_t left_out) const {
    return {corners_[(left_out + 1) % 4], corners_[(left_out + 2) % 4], corners_[(left_out + 3) % 4]};
  }

  std::vector<Vec3> corners_;
  std::vector<Face> faces_;
  Triangle piston_{};
  Vec3 stroke_{};
};

TEST(Tunnelling, InRandomPlayNoSpeedInRangeTakesABodyThroughAWallOrAFloor) {
  int steps_hooked = 0;
  int steps_standing = 0;
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    Random random{seed};
    // A third of the time it is the most that the column allows.
    const auto any = [&](const prop::Number& column) {
      return std::min(
          random.between(static_cast<float>(column.facts.min), 1.5F * static_cast<float>(column.facts.max)),
          static_cast<float>(column.facts.max));
    };
    const MovementType& type = movement_type;
    const MovementDef def{.step_height = random.between(0, 0.6F),
                          .slope = any(type.slope),
                          .jump_height = random.between(0.5F, 5),
                          .jump_seconds = random.between(0.3F, 1.2F),
                          .jump_distance = random.between(0, 10),
                          .least_jump = 0.3F,
                          .fall_speed = any(type.fall_speed),
                          .friction = random.between(0, 200),
                          .dash_speed = any(type.dash_speed),
                          .dash_seconds = random.between(0, 0.3F),
                          .hook_range = any(type.hook_range),
                          .hook_speed = any(type.hook_speed),
                          .reel_speed = any(type.reel_speed)};
    const Capsule capsule{random.between(0.1F, 0.5F), random.between(0.5F, 1.8F)};
    Cell cell(random);
    Vec3 feet = -up * capsule.half_height();
    Motor motor;
    Steering steering;
    const std::array abilities{hook_mechanic().ability};
    for (int step = 0; step < 900; ++step) {
      const Vec3 way = glm::normalize(direction_of(random.between(0, 360)) + up * random.between(-2, 2));
      const std::uint64_t act = random.below(70);
      if (act == 0 && can_dash(motor)) motor.asked.dash = way;
      if (act == 1) motor.asked.hook = way;
      if (act == 2 && can_jump(def, abilities, motor)) motor.asked.jumps = 1;
      if (act == 3)
        steering = {glm::normalize(on_ground(way)), random.between(0, 30), 1, random.below(2) == 0};
      cell.seconds += step_seconds;
      feet = move_body({def, capsule, abilities}, cell, steering, feet, motor).feet;
      steps_hooked += motor.grapple.holds() ? 1 : 0;
      steps_standing += motor.is_grounded;
      for (const float end : {capsule.radius, 2 * capsule.half_height() - capsule.radius})
        ASSERT_GT(cell.clearance(feet + up * end), capsule.radius - 0.03F)
            << "seed " << seed << ", step " << step;
    }
  }
  EXPECT_GT(steps_hooked, 10'000);
  EXPECT_GT(steps_standing, 10'000);
}

}  // namespace
}  // namespace skulk
