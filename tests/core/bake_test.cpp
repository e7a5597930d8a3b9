#include "core/bake/baker.h"
#include "core/base/archive.h"
#include "core/threads/thread_pool.h"
#include "runtime/navigation/nav_query.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

Solid block(Vec3 centre, Vec3 size, Vec3 rotation = {}) {
  return {std::make_shared<Mesh>(unit_cube()), compose(centre, rotation, size)};
}
const Solid floor_block = block({0, -0.25F, 0}, {40, 0.5F, 40});

Result<Bake> bake_on(int threads, const std::vector<Solid>& solids, const TileCache& earlier = {}) {
  ThreadPool pool(threads);
  return bake_navmesh({solids}, bake_settings({}), pool, earlier);
}

NavQuery query_on(const std::vector<Solid>& solids) {
  return NavQuery(NavMesh::create(bake_on(2, solids).value().navmesh).value());
}

TEST(Bake, AFloorIsWalkableUpToTheAgentsRadiusFromItsEdge) {
  const NavQuery query = query_on({floor_block});
  EXPECT_NEAR(query.mesh().area(), 39 * 39, 20);
  EXPECT_EQ(query.mesh().islands(), 1);
  EXPECT_THAT(query.nearest({3, 1, 3})->position, IsNear(Vec3(3, 0, 3), 0.02));
}

TEST(Bake, APathGoesRoundAWall) {
  NavQuery query = query_on({floor_block, block({0, 0.75F, 0}, {20, 1.5F, 1})});
  EXPECT_NEAR(query.find_path(Vec3(0, 0, -5), Vec3(0, 0, 5))->length(), 2 * std::hypot(10.5, 4) + 2, 0.6);
}

TEST(Bake, SlopesAndStepsFollowTheProfile) {
  const auto reaches_top = [](float height) {
    return query_on({floor_block, block({0, height / 2, 0}, {12, height, 12})})
               .find_path(Vec3(10, 0, 0), Vec3(0, height, 0)) != nullptr;
  };
  EXPECT_TRUE(reaches_top(0.4F));
  EXPECT_FALSE(reaches_top(0.7F));
  EXPECT_GT(query_on({block({}, {10, 0.1F, 10}, {40, 0, 0})}).mesh().area(), 40);
  EXPECT_EQ(query_on({block({}, {10, 0.1F, 10}, {50, 0, 0})}).mesh().area(), 0);
}

TEST(Bake, AMirroredFloorIsStillAFloor) {
  EXPECT_NEAR(query_on({block({0, -2, 0}, {-40, 4, 40})}).nearest({})->position.y, 0, 0.02);
}

TEST(Bake, OrderThreadsAndTheCacheChangeNothing) {
  const Solid moved = block({6, 1, 6}, {2, 2, 2});
  const Bake fresh = bake_on(1, {floor_block, moved}).value();
  const Bake updated =
      bake_on(2, {moved, floor_block}, bake_on(2, {floor_block, block({5, 1, 5}, {2, 2, 2})})->tiles).value();
  EXPECT_EQ(first_difference(fresh.navmesh, updated.navmesh), std::nullopt);
  EXPECT_EQ(updated.tiles_rebuilt, 1);
}

TEST(Bake, ALevelPastTheLimitIsRefused) {
  EXPECT_THAT(bake_on(1, {block({}, {90'000, 1, 90'000})}).error(), HasSubstr("too large"));
}

}  // namespace
}  // namespace skulk
