#include "runtime/systems/physics/collision_world.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

TEST(Collision, ARayHitsTheNearestSolidAndTiesGoToTheLowerId) {
  const auto cube = std::make_shared<Mesh>(unit_cube());
  CollisionWorld world;
  world.put(7, {cube, compose({0, 0, 5}, {}, Vec3(2))});
  world.put(3, {cube, compose({0, 0, 5}, {}, Vec3(2))});
  world.put(1, {cube, compose({0, 0, 9}, {}, {-2, 2, 2})});
  const Ray ray{{0.1F, 0.2F, 0}, {0, 0, 1}};
  EXPECT_EQ(world.cast(ray, 20)->id, 3);
  EXPECT_NEAR(world.cast(ray, 20)->distance, 4, 1e-4);
  EXPECT_FALSE(world.cast(ray, 3.9F));

  world.remove(3);
  const auto mirrored = world.cast(ray, 20, Faces::front, [](std::uint32_t id) { return id != 7; });
  EXPECT_NEAR(mirrored->distance, 8, 1e-4);
  EXPECT_THAT(mirrored->normal, IsNear(Vec3(0, 0, -1), 1e-4));
}

}  // namespace
}  // namespace skulk
