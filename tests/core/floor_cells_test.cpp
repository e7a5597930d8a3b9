// Skulk's own filters, compaction and erosion, beside Recast's.

#include "core/bake/floor_cells.h"

#include "core/bake/storey_regions.h"
#include "core/base/random.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

constexpr int side = 40;

/// Random slabs over one another. No two differ by an odd number of cells, so none is a tread that Skulk
/// spares.
void fill(rcHeightfield& field, std::uint64_t seed) {
  Random random{seed};
  rcContext context(false);
  const std::array low{0.0F, 0.0F, 0.0F};
  const std::array high{10.0F, 100.0F, 10.0F};
  rcCreateHeightfield(&context, field, side, side, low.data(), high.data(), 0.25F, 0.2F);
  const auto below = [&](std::size_t limit) { return static_cast<int>(random.below(limit)); };
  for (int slab = 0; slab < 70; ++slab) {
    const glm::ivec2 corner(below(side) - 8, below(side) - 8);
    const glm::ivec2 end = glm::min(corner + glm::ivec2(below(30), below(30)) + 1, side);
    const auto top = static_cast<std::uint16_t>(2 + 16 * below(7) + 2 * below(3));
    for (int z = std::max(corner.y, 0); z < end.y; ++z) {
      for (int x = std::max(corner.x, 0); x < end.x; ++x)
        rcAddSpan(&context, field, x, z, top - 1, top, slab % 9 == 0 ? RC_NULL_AREA : first_recast_area, 2);
    }
  }
}

TEST(FloorCells, GiveTheSameFieldAndRegionsAsRecast) {
  const TileGrid grid{{.cell_size = 0.25F,
                       .cell_height = 0.2F,
                       .agent_radius = 0.5F,
                       .agent_height = 1.8F,
                       .agent_climb = 0.4F}};
  rcContext context(false);
  int walkable = 0;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    rcHeightfield theirs;
    fill(theirs, seed);
    rcFilterLedgeSpans(&context, grid.headroom_cells() - 1, grid.climb_cells(), theirs);
    rcFilterWalkableLowHeightSpans(&context, grid.headroom_cells() - 1, theirs);
    rcCompactHeightfield expected;
    rcBuildCompactHeightfield(&context, grid.headroom_cells(), grid.climb_cells(), theirs, expected);
    rcErodeWalkableArea(&context, grid.radius_cells(), expected);
    rcBuildLayerRegions(&context, expected, 3, 4);

    rcHeightfield ours;
    fill(ours, seed);
    FloorCells cells(grid, ours);
    cells.drop_ledges();
    const auto found = cells.compact();
    cells.erode(*found);
    ASSERT_TRUE(build_regions_by_storey(context, *found, 3, 4));

    ASSERT_EQ(found->spanCount, expected.spanCount) << seed;
    std::map<int, int> regions;
    for (int at = 0; at < expected.spanCount; ++at) {
      const rcCompactSpan& a = found->spans[at];
      const rcCompactSpan& b = expected.spans[at];
      ASSERT_EQ(std::tuple(a.y, unsigned{a.h}, unsigned{a.con}, found->areas[at]),
                std::tuple(b.y, unsigned{b.h}, unsigned{b.con}, expected.areas[at]))
          << seed;
      // Only their numbers may differ.
      ASSERT_EQ(regions.try_emplace(a.reg, b.reg).first->second, b.reg) << seed;
      walkable += a.reg != 0 ? 1 : 0;
    }
  }
  EXPECT_GT(walkable, 5000);
}

}  // namespace
}  // namespace skulk
