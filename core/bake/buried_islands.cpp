#include "core/bake/buried_islands.h"

#include <algorithm>

#include "core/base/disjoint_sets.h"

namespace skulk {
namespace {

bool seams_meet(const TilePolygons::Seam& a, const TilePolygons::Seam& b, float climb) {
  const Vec2 shared(std::max(a.along.x, b.along.x), std::min(a.along.y, b.along.y));
  if (b.side != (a.side + 2) % 4 || shared.x >= shared.y) return false;
  // Place by place, or a flight of stairs would meet the floor that is buried under it.
  const auto heights_of = [&](const TilePolygons::Seam& seam) {
    return seam.heights.x +
           (seam.heights.y - seam.heights.x) * (shared - seam.along.x) / (seam.along.y - seam.along.x);
  };
  const Vec2 gaps = heights_of(a) - heights_of(b);
  return gaps.x * gaps.y <= 0 || std::min(std::abs(gaps.x), std::abs(gaps.y)) <= climb;
}

/// Above and on all four sides, since a roof or wall of one-sided faces encloses nothing.
bool is_buried(const TiledLevel& level, Vec3 point) {
  return level.is_enclosed(point, 1, 1) && level.is_enclosed(point, 0, 1) &&
         level.is_enclosed(point, 0, -1) && level.is_enclosed(point, 2, 1) && level.is_enclosed(point, 2, -1);
}

}  // namespace

std::vector<std::vector<std::uint8_t>> patches_to_keep(
    const TiledLevel& level, std::span<const std::shared_ptr<const TilePolygons>> tiles) {
  std::vector<std::uint32_t> first_patch;
  std::vector<Vec3> samples;
  for (const auto& tile : tiles) {
    first_patch.push_back(static_cast<std::uint32_t>(samples.size()));
    for (std::size_t i = 0; tile && i < tile->patches.size(); ++i) samples.push_back(tile->patches[i].sample);
  }

  DisjointSets islands(samples.size());
  const float climb = 2 * std::max(level.grid.settings.agent_climb, level.grid.settings.cell_height);
  for (std::size_t own = 0; own < tiles.size(); ++own) {
    for (const TilePolygons::Seam& seam :
         tiles[own] ? std::span(tiles[own]->seams) : std::span<const TilePolygons::Seam>()) {
      if (seam.side != 1 && seam.side != 2) continue;
      const TiledLevel::Tile* next =
          level.tile(level.tiles[own].place + glm::ivec2(seam.side - 1, 2 - seam.side));
      const auto other = next == nullptr ? own : static_cast<std::size_t>(next - level.tiles.data());
      if (other == own || !tiles[other]) continue;
      for (const TilePolygons::Seam& facing : tiles[other]->seams) {
        if (seams_meet(seam, facing, climb))
          islands.join(first_patch[own] + seam.patch, first_patch[other] + facing.patch);
      }
    }
  }

  std::vector<std::uint8_t> is_open(samples.size());
  for (std::uint32_t patch = 0; patch < samples.size() && level.grid.settings.drop_buried != 0; ++patch) {
    std::uint8_t& open = is_open[islands.leader_of(patch)];
    if (open == 0 && !is_buried(level, samples[patch])) open = 1;
  }
  // If all of it is enclosed, what encloses it is a sky or a shell.
  if (std::ranges::count(is_open, 1) == 0) std::ranges::fill(is_open, 1);

  std::vector<std::vector<std::uint8_t>> kept(tiles.size());
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    for (std::uint32_t i = 0; tiles[tile] && i < tiles[tile]->patches.size(); ++i)
      kept[tile].push_back(is_open[islands.leader_of(first_patch[tile] + i)]);
  }
  return kept;
}

}  // namespace skulk
