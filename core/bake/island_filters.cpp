#include "core/bake/island_filters.h"

#include <algorithm>

namespace skulk {
namespace {

/// Above and on all four sides, since a roof or wall of one-sided faces encloses nothing.
bool is_buried(const TiledLevel& level, Vec3 point) {
  return level.is_enclosed(point, 1, 1) && level.is_enclosed(point, 0, 1) &&
         level.is_enclosed(point, 0, -1) && level.is_enclosed(point, 2, 1) && level.is_enclosed(point, 2, -1);
}

}  // namespace

void drop_buried_islands(BakedGround& ground) {
  std::vector<std::uint8_t> is_open(ground.patch_count());
  for (PatchId patch = 0; patch < ground.patch_count(); ++patch) {
    std::uint8_t& open = is_open[ground.island_of(patch)];
    if (open == 0 && !is_buried(ground.level(), ground.patch(patch).sample)) open = 1;
  }
  // If all of it is enclosed, what encloses it is a sky or a shell.
  if (std::ranges::count(is_open, 1) > 0) ground.keep_only(is_open);
}

void drop_small_islands(BakedGround& ground, float least_area, std::span<const Crossing> links) {
  std::vector<float> areas(ground.patch_count());
  for (PatchId patch = 0; patch < ground.patch_count(); ++patch)
    areas[ground.island_of(patch)] += ground.patch(patch).area;
  for (const Crossing& link : links)
    areas[ground.island_of(link.from)] = areas[ground.island_of(link.to)] = infinity;
  std::vector<std::uint8_t> keeps(areas.size());
  std::ranges::transform(areas, keeps.begin(), [&](float area) { return area >= least_area ? 1 : 0; });
  ground.keep_only(keeps);
}

void drop_unreached_islands(BakedGround& ground, std::span<const Vec3> seeds,
                            std::span<const Crossing> links) {
  std::vector<PatchId> pending;
  for (const Vec3 seed : seeds) {
    if (const auto patch = ground.patch_near(seed, snap_reach)) pending.push_back(ground.island_of(*patch));
  }
  if (pending.empty()) return;
  std::vector<std::vector<PatchId>> onward(ground.patch_count());
  for (const Crossing& link : links) onward[ground.island_of(link.from)].push_back(ground.island_of(link.to));
  std::vector<std::uint8_t> is_reached(ground.patch_count());
  while (!pending.empty()) {
    const PatchId island = pending.back();
    pending.pop_back();
    if (std::exchange(is_reached[island], 1) == 0)
      pending.insert(pending.end(), onward[island].begin(), onward[island].end());
  }
  ground.keep_only(is_reached);
}

}  // namespace skulk
