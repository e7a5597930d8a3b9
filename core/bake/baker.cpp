#include "core/bake/baker.h"

#include <algorithm>
#include <bit>
#include <chrono>

#include "core/bake/buried_islands.h"
#include "core/bake/open_tiles.h"
#include "core/base/archive.h"

namespace skulk {
namespace {

class Baker {
 public:
  Baker(const TiledLevel& level, const TileCache& earlier, Bake& bake)
      : level_(level), earlier_(earlier), bake_(bake), polygons_(level.tiles.size()) {}

  Result<> build_polygons(ParallelFor& threads, Progress& progress) {
    std::vector<std::size_t> changed;
    for (std::size_t i = 0; i < level_.tiles.size(); ++i) {
      if (const auto cached = earlier_.polygons.find(level_.tiles[i].key);
          cached != earlier_.polygons.end()) {
        polygons_[i] = cached->second;
      } else if (!level_.tiles[i].triangles.empty()) {
        changed.push_back(i);
      }
    }
    bake_.tiles_rebuilt = changed.size();
    std::vector<Result<TilePolygons>> made(changed.size());
    std::vector<std::size_t> intricate;
    OpenTiles open_tiles(level_);
    for (std::size_t i = 0; i < changed.size() && !progress.cancelled; ++i) {
      auto open = open_tiles.bake(level_.tiles[changed[i]]);
      if (open) made[i] = std::move(*open);
      if (!open) intricate.push_back(i);
    }
    progress.total += intricate.size();
    threads.run(intricate.size(), 1, [&](std::size_t begin, std::size_t end, std::size_t /*worker*/) {
      for (std::size_t i = begin; i < end && !progress.cancelled; ++i, ++progress.done)
        made[intricate[i]] = bake_tile(level_, level_.tiles[changed[intricate[i]]]);
    });
    if (progress.cancelled) return failure("baking was cancelled");
    for (std::size_t i = 0; i < changed.size(); ++i) {
      if (!made[i]) return failure_in(changed[i], made[i].error());
      polygons_[changed[i]] = std::make_shared<TilePolygons>(std::move(*made[i]));
    }
    return {};
  }

  Result<> build_tiles(std::span<const NavLink> links) {
    std::unordered_map<const TiledLevel::Tile*, std::vector<NavLink>> links_by_tile;
    for (const NavLink& link : links)
      links_by_tile[level_.tile(level_.grid.tile_at(on_ground(link.from)))].push_back(link);
    const auto kept = patches_to_keep(level_, polygons_);
    for (std::size_t i = 0; i < polygons_.size(); ++i) {
      if (!polygons_[i]) continue;
      const TiledLevel::Tile& tile = level_.tiles[i];
      const std::vector<NavLink>& own_links = links_by_tile[&tile];
      const std::uint64_t key = hash_of(kept[i], hash_of(own_links, tile.key));
      std::shared_ptr<const NavTile>& bytes = bake_.tiles.bytes[key];
      if (const auto cached = earlier_.bytes.find(key); cached != earlier_.bytes.end()) {
        bytes = cached->second;
      } else {
        auto made = to_detour(*polygons_[i], level_.grid.settings, tile.place, kept[i], own_links);
        if (!made) return failure_in(i, made.error());
        bytes = std::make_shared<NavTile>(std::move(*made));
      }
      bake_.tiles.polygons[tile.key] = polygons_[i];
      if (bytes->polygons > 0) bake_.navmesh.tiles.push_back(*bytes);
    }
    return {};
  }

 private:
  [[nodiscard]] tl::unexpected<std::string> failure_in(std::size_t tile, const std::string& why) const {
    const Vec2 centre = (Vec2(level_.tiles[tile].place) + 0.5F) * level_.grid.tile_size();
    return failure("the geometry near x {:.0f}, z {:.0f} {}", centre.x, centre.y, why);
  }

  const TiledLevel& level_;
  const TileCache& earlier_;
  Bake& bake_;
  std::vector<std::shared_ptr<const TilePolygons>> polygons_;
};

}  // namespace

Result<Bake> bake_navmesh(const BakeInput& input, const BakeSettings& settings, ParallelFor& threads,
                          const TileCache& earlier, Progress* progress) {
  const auto started = std::chrono::steady_clock::now();
  auto level = TiledLevel::sort(input, settings);
  if (!level) return tl::unexpected(level.error());
  Bake bake{{.tile_size = level->grid.tile_size(), .links = input.links},
            std::make_shared<TiledLevel>(std::move(*level))};

  Progress unwatched;
  Baker baker(*bake.level, earlier, bake);
  const Result<> built =
      baker.build_polygons(threads, progress != nullptr ? *progress : unwatched).and_then([&] {
        return baker.build_tiles(input.links);
      });
  if (!built) return tl::unexpected(built.error());

  std::uint32_t most_polygons = 1;
  for (const NavTile& tile : bake.navmesh.tiles) most_polygons = std::max(most_polygons, tile.polygons);
  if (std::bit_ceil(bake.navmesh.tiles.size()) * std::bit_ceil(most_polygons) >
      (1U << unsigned{nav_reference_bits})) {
    return failure(
        "the navmesh has more polygons than Detour can address; use larger cells, or split the level");
  }
  bake.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return bake;
}

}  // namespace skulk
