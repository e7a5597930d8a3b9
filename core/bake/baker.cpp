#include "core/bake/baker.h"

#include <algorithm>
#include <bit>
#include <chrono>

#include "core/bake/tile_baker.h"
#include "core/base/archive.h"

namespace skulk {
namespace {

constexpr int min_tile_cells = 64;  // Smaller tiles make paths longer.
constexpr int max_tile_cells = 512;
constexpr double max_tiles = 1 << 13;  // Leaves 9 bits of a reference for the polygon.
constexpr int max_radius_cells = 100;

std::vector<Triangle> placed_triangles(std::span<const Solid> solids) {
  std::vector<Triangle> triangles;
  for (const Solid& solid : solids) {
    const bool reversed = mirrors(solid.transform);
    const auto place = [&](std::uint32_t index) {
      return transform_point(solid.transform, solid.mesh->positions[index]);
    };
    for (const glm::uvec3 corners : solid.mesh->triangles) {
      triangles.push_back({place(corners.x), place(reversed ? corners.z : corners.y),
                           place(reversed ? corners.y : corners.z)});
    }
  }
  return triangles;
}

Result<TileGrid> choose_grid(const Bounds& bounds, const BakeSettings& settings) {
  TileGrid grid{settings, min_tile_cells};
  if (grid.radius_cells() > max_radius_cells) {
    return failure("the agent's radius spans more than {} cells; use larger cells", max_radius_cells);
  }
  if (bounds.empty()) return grid;
  const Vec3 reach = glm::max(glm::abs(bounds.min), glm::abs(bounds.max));
  if (!glm::all(glm::lessThanEqual(reach, Vec3(max_coordinate)))) {
    return failure("the geometry reaches further than {} m from the origin; check its scale and position",
                   max_coordinate);
  }
  for (; grid.cells <= max_tile_cells; grid.cells *= 2) {
    const Vec2 tiles = on_ground(bounds.size()) / grid.tile_size() + 2.0F;
    if (static_cast<double>(tiles.x) * tiles.y <= max_tiles) return grid;
  }
  return failure("the level is {} × {} m, too large for {} m cells; check its scale, or use larger cells",
                 format_number(bounds.size().x), format_number(bounds.size().z),
                 format_number(settings.cell_size));
}

struct TileInput {
  glm::ivec2 tile{};
  std::vector<std::uint32_t> triangles;
};

std::vector<TileInput> sort_into_tiles(std::span<const Triangle> triangles, const Bounds& bounds,
                                       const TileGrid& grid) {
  if (triangles.empty()) return {};
  const auto tile_at = [&](Vec2 point) { return glm::ivec2(glm::floor(point / grid.tile_size())); };
  const glm::ivec2 first = tile_at(on_ground(bounds.min));
  const glm::ivec2 last = tile_at(on_ground(bounds.max));
  const glm::ivec2 count = last - first + 1;
  const float border = static_cast<float>(grid.border_cells()) * grid.settings.cell_size;
  std::vector<TileInput> inputs(static_cast<std::size_t>(count.x) * static_cast<std::size_t>(count.y));
  for (std::uint32_t index = 0; index < triangles.size(); ++index) {
    const auto& [a, b, c] = triangles[index];
    const glm::ivec2 low = glm::max(first, tile_at(on_ground(glm::min(a, glm::min(b, c))) - border));
    const glm::ivec2 high = glm::min(last, tile_at(on_ground(glm::max(a, glm::max(b, c))) + border));
    for (int z = low.y; z <= high.y; ++z) {
      for (int x = low.x; x <= high.x; ++x) {
        const int slot = (z - first.y) * count.x + (x - first.x);
        TileInput& input = inputs[static_cast<std::size_t>(slot)];
        input.tile = {x, z};
        input.triangles.push_back(index);
      }
    }
  }
  std::erase_if(inputs, [](const TileInput& input) { return input.triangles.empty(); });
  return inputs;
}

/// In an order of their own, because Recast's merging of spans depends on the order.
std::vector<Triangle> gather(std::span<const Triangle> all, const TileInput& input) {
  std::vector<Triangle> triangles;
  triangles.reserve(input.triangles.size());
  for (const std::uint32_t index : input.triangles) triangles.push_back(all[index]);
  std::ranges::sort(triangles, {},
                    [](const Triangle& each) { return std::bit_cast<std::array<std::uint32_t, 9>>(each); });
  return triangles;
}

}  // namespace

Result<Bake> bake_navmesh(std::span<const Solid> solids, const BakeSettings& settings, ParallelFor& threads,
                          const TileCache& earlier, Progress* progress) {
  const auto started = std::chrono::steady_clock::now();
  const std::vector<Triangle> triangles = placed_triangles(solids);
  Bake bake{.triangles = triangles.size()};
  for (const Triangle& triangle : triangles) {
    for (const Vec3 corner : triangle) bake.bounds.add(corner);
  }
  const auto grid = choose_grid(bake.bounds, settings);
  if (!grid) return tl::unexpected(grid.error());
  const std::vector<TileInput> inputs = sort_into_tiles(triangles, bake.bounds, *grid);

  Progress unwatched;
  if (progress == nullptr) progress = &unwatched;
  progress->total = inputs.size();
  std::vector<std::uint64_t> keys(inputs.size());
  std::vector<Result<std::shared_ptr<const NavTile>>> tiles(inputs.size());
  const std::uint64_t settings_key = hash_of(settings);
  threads.run(inputs.size(), 1, [&](std::size_t begin, std::size_t end, std::size_t /*worker*/) {
    for (std::size_t i = begin; i < end && !progress->cancelled; ++i, ++progress->done) {
      const glm::ivec2 tile = inputs[i].tile;
      const std::vector<Triangle> own = gather(triangles, inputs[i]);
      keys[i] = hash_of(own, hash_of(std::array{tile.x, tile.y, grid->cells}, settings_key));
      if (const auto cached = earlier.find(keys[i]); cached != earlier.end()) {
        tiles[i] = cached->second;
      } else {
        tiles[i] = bake_tile(*grid, tile, own).map([](NavTile made) {
          return std::make_shared<const NavTile>(std::move(made));
        });
      }
    }
  });
  if (progress->cancelled) return failure("baking was cancelled");

  bake.navmesh.tile_size = grid->tile_size();
  std::uint32_t most_polygons = 1;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (!tiles[i]) {
      const Vec2 centre = (Vec2(inputs[i].tile) + 0.5F) * grid->tile_size();
      return failure("the geometry near x {:.0f}, z {:.0f} {}", centre.x, centre.y, tiles[i].error());
    }
    const NavTile& tile = **tiles[i];
    bake.tiles[keys[i]] = *tiles[i];
    if (!earlier.contains(keys[i])) ++bake.tiles_rebuilt;
    if (tile.polygons > 0) bake.navmesh.tiles.push_back(tile);
    most_polygons = std::max(most_polygons, tile.polygons);
  }
  if (std::bit_ceil(bake.navmesh.tiles.size()) * std::bit_ceil(most_polygons) >
      (1U << unsigned{nav_reference_bits})) {
    return failure(
        "the navmesh has more polygons than Detour can address; use larger cells, or split the level");
  }
  bake.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return bake;
}

}  // namespace skulk
