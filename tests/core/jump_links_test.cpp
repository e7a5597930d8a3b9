// Generated links, and which islands are kept.

#include "core/bake/baker.h"
#include "core/bake/tile_set_file.h"
#include "core/base/archive.h"
#include "core/base/random.h"
#include "core/threads/thread_pool.h"
#include "runtime/systems/navmesh/nav_query.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

/// Boxes that are turned and moved together, at random after the first round.
class JumpLinks : public testing::Test {
 protected:
  void each_way(const std::function<void()>& check, int rounds = 25) {
    for (int round = 0; round < rounds; ++round) {
      SCOPED_TRACE(fmt::format("round {}", round));
      // At first, an edge of the navmesh lies on the border between two tiles.
      frame = round < 3 ? compose({0.4F + 0.2F * static_cast<float>(round), 0, 0}, {}, Vec3(1))
                        : compose({random.between(-30, 30), random.between(-5, 5), random.between(-30, 30)},
                                  {0, random.between(0, 360), 0}, Vec3(1));
      input = {};
      check();
    }
  }
  void add(Vec3 low, Vec3 high) {
    input.solids.push_back(
        {std::make_shared<Mesh>(unit_cube()), frame * compose((low + high) / 2.0F, {}, high - low)});
  }
  /// One from X = -6 to 0 at height 0, and one beyond a gap.
  void add_two_floors(float gap, float height) {
    add({-6, -12, -3}, {0, 0, 3});
    add({gap, -12, -3}, {gap + 6, height, 3});
  }
  Bake bake(const TileCache& earlier = {}) { return bake_navmesh(input, settings, threads, earlier).value(); }
  bool leads(Vec3 from, Vec3 to) {
    NavQuery query(NavMesh::create(bake().navmesh).value());
    const auto start = query.nearest(transform_point(frame, from), {}, Vec2(0.3F));
    const auto end = query.nearest(transform_point(frame, to), {}, Vec2(0.3F));
    return start && end && query.find_path(*start, *end) != nullptr;
  }
  std::size_t islands() { return NavMesh::create(bake().navmesh).value()->islands(); }

  Random random{1};
  ParallelFor threads;
  Mat4 frame{1};
  BakeInput input;
  BakeSettings settings = bake_settings({});
};

TEST_F(JumpLinks, ThereAreNoneByDefault) {
  add_two_floors(0.5F, -1);
  EXPECT_THAT(bake().navmesh.links, IsEmpty());
}

TEST_F(JumpLinks, ADropLeadsDownAsFarAsTheProfileSaysAndNotUp) {
  settings.links.drop_height = 3;
  each_way([&] {
    const float height = random.between(0.8F, 2.95F);
    add_two_floors(0, -height);
    EXPECT_TRUE(leads({-3, 0, 0}, {3, -height, 0}));
    EXPECT_FALSE(leads({3, -height, 0}, {-3, 0, 0}));
    input = {};
    add_two_floors(0, -3.1F);
    EXPECT_THAT(bake().navmesh.links, IsEmpty());
    input = {};
    add_two_floors(1, -2);
    EXPECT_THAT(bake().navmesh.links, IsEmpty());
  });
}

TEST_F(JumpLinks, AJumpCrossesAGapOfTheProfilesWidthFromLedgeToLedge) {
  settings.links.jump_distance = 2;
  each_way([&] {
    const float gap = random.between(0.5F, 2);
    add_two_floors(gap, 0);
    EXPECT_TRUE(leads({-3, 0, 0}, {gap + 3, 0, 0}) && leads({gap + 3, 0, 0}, {-3, 0, 0}));
    input = {};
    add_two_floors(2.1F, 0);
    EXPECT_THAT(bake().navmesh.links, IsEmpty());
    input = {};
    add_two_floors(1, 0.9F);
    EXPECT_THAT(bake().navmesh.links, IsEmpty());
  });
}

TEST_F(JumpLinks, PlatformsThatLieCornerToCornerAreJoined) {
  settings.links.jump_distance = 2;
  each_way([&] {
    add({-4, -1, -4}, {0, 0, 0});
    add({1, -1, 1}, {5, 0, 5});
    EXPECT_TRUE(leads({-2, 0, -2}, {3, 0, 3}));
  });
}

TEST_F(JumpLinks, AJumpLeadsUpOntoALedgeOrAnOverhangAndNotDown) {
  settings.links.jump_height = 2.5F;
  each_way([&] {
    add({-6, -1, -3}, {6, 0, 3});
    add({0, random.below(2) == 0 ? 0 : 2.3F, -3}, {6, 2.45F, 3});
    EXPECT_TRUE(leads({-3, 0, 0}, {3, 2.45F, 0}));
    EXPECT_FALSE(leads({3, 2.45F, 0}, {-3, 0, 0}));
  });
}

TEST_F(JumpLinks, AFenceIsVaultedOnlyWithinTheJumpHeight) {
  each_way([&] {
    add({-6, -1, -3}, {6, 0, 3});
    add({0, 0, -3}, {0.15F, 1, 3});
    settings.links = {5, 3, 0.9F};
    EXPECT_FALSE(leads({-3, 0, 0}, {3, 0, 0}));
    settings.links = {0, 0, 1.1F};
    EXPECT_TRUE(leads({-3, 0, 0}, {3, 0, 0}));
  });
}

TEST_F(JumpLinks, ADropGoesThroughAnOpeningOnlyIfTheBodyFits) {
  settings.links = {3, 2, 0};
  const auto drops_through = [&](float width, float height) {
    input = {};
    const float middle = random.between(-1, 1);
    add_two_floors(0, -2);
    add({-0.2F, 0, -4}, {0, 5, middle - width / 2});
    add({-0.2F, 0, middle + width / 2}, {0, 5, 4});
    add({-0.2F, height, -4}, {0, 5, 4});
    return leads({-3, 0, 0}, {3, -2, 0});
  };
  each_way([&] {
    EXPECT_TRUE(drops_through(1.2F, 2.2F));
    EXPECT_FALSE(drops_through(0.7F, 3));
    EXPECT_FALSE(drops_through(3, 1.8F));
  });
}

TEST_F(JumpLinks, ABlockerVetoesThoseThatPassThroughIt) {
  settings.links = {3, 2, 1};
  add_two_floors(1.5F, 0);
  input.volumes = {{{{{0.5F, -4}, {1, -4}, {1, 1}, {0.5F, 1}}, -1, 2}, NavVolume::blocked}};
  const std::vector<NavLink> links = bake().navmesh.links;
  EXPECT_THAT(links, Not(IsEmpty()));
  for (const NavLink& link : links) EXPECT_GT(link.from.z + link.to.z, 2);
}

TEST_F(JumpLinks, AnEditGivesWhatAFreshBakeDoesAndRedoesFewTiles) {
  settings.links = {3, 2, 1.2F};
  add({-40, -1, -40}, {40, 0, 40});
  for (int i = 0; i < 60; ++i) {
    const Vec3 corner(random.between(-38, 34), 0, random.between(-38, 34));
    add(corner, corner + Vec3(random.between(2, 5), random.between(0.6F, 3), random.between(2, 5)));
  }
  Bake last = bake();
  for (int edit = 0; edit < 5; ++edit) {
    input.solids[1 + random.below(60)].transform[3].x += 1.5F;
    const Bake updated = bake(last.tiles);
    ThreadPool pool(3);
    EXPECT_EQ(hash_of(updated.navmesh), hash_of(bake_navmesh(input, settings, pool)->navmesh));
    const auto redone = std::ranges::count_if(
        updated.tiles.links, [&](const auto& tile) { return !last.tiles.links.contains(tile.first); });
    EXPECT_TRUE(redone > 0 && redone <= 16) << redone;
    last = updated;
  }
  settings.links.drop_height = 2;
  EXPECT_EQ(bake(last.tiles).tiles_rebuilt, 0U);
}

TEST_F(JumpLinks, ATileSetForOtherProgramsHoldsThem) {
  settings.links.drop_height = 3;
  add_two_floors(0, -2);
  const Bake baked = bake();
  EXPECT_THAT(read_tile_set(write_tile_set(for_detour(baked).value()))->links,
              AllOf(Not(IsEmpty()), SizeIs(baked.navmesh.links.size())));
}

TEST_F(JumpLinks, SmallIslandsAreLeftOutWhereverTheTilesEndUnlessALinkLeadsThere) {
  each_way(
      [&] {
        add({-20, -1, -8}, {0, 0, 8});
        add({4, -1, 0}, {8, 0, 4});
        add({12, -1, 0}, {18, 0, 6});
        settings.min_island_area = 0;
        EXPECT_EQ(islands(), 3U);
        settings.min_island_area = 15;
        EXPECT_EQ(islands(), 2U);
        input.links = {{transform_point(frame, {-1, 0, 2}), transform_point(frame, {5, 0, 2})}};
        EXPECT_TRUE(leads({-3, 0, 0}, {6, 0, 2}));
      },
      8);
}

TEST_F(JumpLinks, ASeedKeepsWhatCanBeReachedFromItAndNotWhatOnlyLeadsToIt) {
  settings.links.drop_height = 3;
  add_two_floors(0, -2);
  add({6, -12, -3}, {12, -4, 3});
  input.seeds = {{3, -2, 0}};
  EXPECT_TRUE(leads({3, -2, 0}, {9, -4, 0}));
  EXPECT_FALSE(leads({-3, 0, 0}, {-3, 0, 1}));
  for (const NavLink& link : bake().navmesh.links) EXPECT_LT(link.from.y, -1);
  input.seeds = {{100, 0, 0}};
  EXPECT_TRUE(leads({-3, 0, 0}, {9, -4, 0}));
}

}  // namespace
}  // namespace skulk
