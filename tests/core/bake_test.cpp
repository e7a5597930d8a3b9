#include "core/bake/baker.h"
#include "core/bake/stored_tiles.h"
#include "core/bake/tile_set_file.h"
#include "core/base/archive.h"
#include "core/threads/thread_pool.h"
#include "runtime/systems/navmesh/nav_query.h"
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

TEST(Bake, TheTilesThatAStoppedBakeFinishedAreNotBakedAgain) {
  const std::vector solids{floor_block, block({0, 1, 0}, {30, 2, 1}), block({0, 1, 0}, {1, 2, 30})};
  ParallelFor one_thread;
  Progress progress;
  TileCache kept;
  const auto stop_at_five = [&](const Progress& now, const std::function<TileCache()>& finished) {
    kept = finished();
    progress.cancelled = now.done == 5;
  };
  ASSERT_FALSE(bake_navmesh({solids}, bake_settings({}), one_thread, {}, &progress, stop_at_five));
  const Bake whole = bake_on(1, solids).value();
  const Bake resumed = bake_on(1, solids, kept).value();
  EXPECT_EQ(resumed.tiles_rebuilt, progress.total - 5);
  EXPECT_EQ(first_difference(resumed.navmesh, whole.navmesh), std::nullopt);
}

TEST(Bake, AnIslandInsideASolidIsDroppedButARoomIsNot) {
  const NavQuery solid = query_on({floor_block, block({0, 2, 0}, {30, 4, 8})});
  EXPECT_FALSE(solid.nearest({0, 0, 0}, {}, {1, 1}));
  EXPECT_TRUE(solid.nearest({0, 4, 0}, {}, {1, 1}));

  std::vector room{floor_block, block({0, 4, 0}, {10, 0.5F, 10})};
  for (const Vec3 side : {Vec3(5, 2, 0), Vec3(-5, 2, 0), Vec3(0, 2, 5), Vec3(0, 2, -5)})
    room.push_back(block(side, side.x == 0 ? Vec3(10, 4, 0.5F) : Vec3(0.5F, 4, 10)));
  EXPECT_TRUE(query_on(room).nearest({0, 0, 0}, {}, {1, 1}));
}

TEST(Bake, AFloorThatFacesDownIsWalkedOnlyIfItIsTwoSided) {
  Mesh sheet;
  sheet.add_face({{-5, 0, -5}, {5, 0, -5}, {5, 0, 5}, {-5, 0, 5}});
  EXPECT_EQ(query_on({{std::make_shared<Mesh>(sheet)}}).mesh().area(), 0);
  sheet.two_sided = 1;
  EXPECT_NEAR(query_on({{std::make_shared<Mesh>(sheet)}}).mesh().area(), 9 * 9, 6);
}

TEST(Bake, OpenGroundJoinsUpWithTheTilesAroundIt) {
  NavQuery query = query_on({block({0, 6.75F, 0}, {300, 0.5F, 300}), block({0, 8, 0}, {100, 0.5F, 100})});
  EXPECT_NEAR(query.mesh().area(), 299 * 299 - 101 * 101 + 99 * 99, 150);
  EXPECT_EQ(query.mesh().islands(), 2);
  EXPECT_NEAR(query.find_path(Vec3(-140, 7, 100), Vec3(140, 7, 130))->length(), std::hypot(280, 30), 0.5);
  EXPECT_THAT(query.nearest({100, 9, -30})->position, IsNear(Vec3(100, 7, -30), 0.02));
}

TEST(Bake, AnAreaInsideAnotherKeepsBothOutlines) {
  const auto square = [](float half, AreaIndex area) {
    return NavVolume{
        {{{6 - half, 6 - half}, {6 + half, 6 - half}, {6 + half, 6 + half}, {6 - half, 6 + half}}, 0, 1},
        area};
  };
  ThreadPool pool;
  const auto mesh =
      NavMesh::create(bake_navmesh({{floor_block}, {square(2, 2), square(4, 1)}}, bake_settings({}), pool)
                          .value()
                          .navmesh)
          .value();
  std::array<float, 3> areas{};
  for (const NavMesh::Polygon& polygon : mesh->polygons()) areas.at(polygon.kind) += polygon.area;
  EXPECT_THAT(areas, ElementsAre(testing::FloatNear(39 * 39 - 64, 20), testing::FloatNear(48, 1),
                                 testing::FloatNear(16, 1)));
}

TEST(Bake, StoredTilesGiveTheSameMeshAndADamagedFileCostsOnlyTime) {
  const ScratchFolder folder;
  const Bake first = bake_on(2, {floor_block, block({5, 1, 5}, {2, 2, 2})}).value();
  write_stored_tiles(folder.path / "tiles", first.tiles);
  const Bake again =
      bake_on(2, {floor_block, block({5, 1, 5}, {2, 2, 2})}, read_stored_tiles(folder.path / "tiles"))
          .value();
  EXPECT_EQ(again.tiles_rebuilt, 0);
  EXPECT_EQ(first_difference(first.navmesh, again.navmesh), std::nullopt);

  folder.write("tiles", folder.read("tiles").replace(200, 1, "?"));
  EXPECT_THAT(read_stored_tiles(folder.path / "tiles").polygons, IsEmpty());
}

TEST(TileSet, ReadsBackWithItsLinksAndNoDamagedCopyIsUnsafe) {
  ThreadPool pool;
  const NavLink jump{{3, 0, 0}, {7, 0, 0}, 0, 1};
  const std::string bytes =
      write_tile_set(bake_navmesh({{block({0, -1, 0}, {8, 2, 8}), block({10, -1, 0}, {8, 2, 8})}, {}, {jump}},
                                  bake_settings({}), pool)
                         .value()
                         .navmesh);
  const NavData read = read_tile_set(bytes).value();
  EXPECT_THAT(read.links, ElementsAre(jump));
  EXPECT_NEAR(NavQuery(NavMesh::create(read).value()).find_path(Vec3(0), Vec3(10, 0, 0))->length(), 10, 0.1);

  EXPECT_THAT(read_tile_set(bytes.substr(0, bytes.size() - 1)).error(), HasSubstr("the file ends in tile"));
  int refused = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    damaged[i] ^= 0x41;
    const auto mesh = read_tile_set(damaged).and_then(NavMesh::create);
    if (mesh) NavQuery(*mesh).find_path(Vec3(0), Vec3(10, 0, 0));
    refused += mesh ? 0 : 1;
  }
  EXPECT_GT(refused, 100);
}

TEST(Bake, ALevelPastTheLimitIsRefused) {
  EXPECT_THAT(bake_on(1, {block({}, {90'000, 1, 90'000})}).error(), HasSubstr("too large"));
}

}  // namespace
}  // namespace skulk
