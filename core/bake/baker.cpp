#include "core/bake/baker.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <map>
#include <mutex>

#include "core/bake/island_filters.h"
#include "core/bake/lift_landings.h"
#include "core/bake/open_tiles.h"
#include "core/bake/wide_links.h"
#include "core/base/archive.h"
#include "core/base/text.h"

namespace skulk {
namespace {

using LinksByTile = std::unordered_map<const TiledLevel::Tile*, std::vector<NavLink>>;

/// By the tile that each starts in.
LinksByTile sort_links(const TiledLevel& level, std::span<const NavLink> links) {
  LinksByTile sorted;
  for (const NavLink& link : links)
    sorted[level.tile(level.grid.tile_at(on_ground(link.from)))].push_back(link);
  return sorted;
}

/// Those of the drawn links and the lifts.
std::vector<Crossing> crossings_of(const BakedGround& ground, const NavData& navmesh) {
  const Vec2 reach(link_reach + ground.level().grid.settings.agent_radius, link_reach);
  std::vector<Crossing> crossings;
  const auto add = [&](Vec3 from, Vec3 to, bool is_two_way) {
    const auto start = ground.patch_near(from, reach);
    const auto end = ground.patch_near(to, reach);
    if (start && end) crossings.push_back({*start, *end});
    if (start && end && is_two_way) crossings.push_back({*end, *start});
  };
  for (const NavLink& link : navmesh.links) add(link.from, link.to, link.two_way != 0);
  for (const NavLift& lift : navmesh.lifts) {
    for (const Vec3 from : lift.landings[0]) {
      for (const Vec3 to : lift.landings[1]) add(from, to, true);
    }
  }
  return crossings;
}

Result<> check_size(const NavData& navmesh) {
  std::uint32_t most_polygons = 1;
  for (const NavTile& tile : navmesh.tiles) most_polygons = std::max(most_polygons, tile.polygons);
  if (std::bit_ceil(navmesh.tiles.size()) * std::bit_ceil(most_polygons) >
      (1U << unsigned{nav_reference_bits}))
    return failure(
        "the navmesh has more polygons than Detour can address; use larger cells, or split the level");
  return {};
}

class Baker {
 public:
  Baker(const TiledLevel& level, const TileCache& earlier, Bake& bake)
      : level_(level), earlier_(earlier), bake_(bake), polygons_(level.tiles.size()) {}

  Result<> build_polygons(ParallelFor& threads, Progress& progress, const BakeListener& listener) {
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
    std::mutex mutex;
    std::map<std::size_t, std::string> errors;
    const auto keep = [&](std::size_t tile, Result<TilePolygons> made) {
      if (made) polygons_[tile] = std::make_shared<TilePolygons>(std::move(*made));
      if (!made) errors[tile] = made.error();
    };
    std::vector<std::size_t> intricate;
    OpenTiles open_tiles(level_);
    for (std::size_t i = 0; i < changed.size() && !progress.cancelled; ++i) {
      auto open = open_tiles.bake(level_.tiles[changed[i]]);
      open ? keep(changed[i], std::move(*open)) : intricate.push_back(changed[i]);
    }
    progress.total += intricate.size();
    threads.run(intricate.size(), 1, [&](std::size_t begin, std::size_t end, std::size_t /*worker*/) {
      for (std::size_t i = begin; i < end && !progress.cancelled; ++i) {
        auto made = bake_tile(level_, level_.tiles[intricate[i]]);
        const std::scoped_lock lock(mutex);
        keep(intricate[i], std::move(made));
        ++progress.done;
        if (listener) listener(progress, [this] { return finished_tiles(); });
      }
    });
    if (progress.cancelled) return failure("baking was cancelled");
    if (!errors.empty()) return failure_in(errors.begin()->first, errors.begin()->second);
    return {};
  }

  /// Chooses the islands to keep, and finds the lifts, the generated links and the cover on them.
  Result<> join_islands(const BakeInput& input, ParallelFor& threads, Progress& progress) {
    const BakeSettings& settings = level_.grid.settings;
    NavData& navmesh = bake_.navmesh;
    BakedGround ground(level_, polygons_);
    if (settings.drop_buried != 0) drop_buried_islands(ground);
    for (const MovingPlatform& platform : input.platforms) {
      if (auto lift = find_lift(ground, platform)) navmesh.lifts.push_back(std::move(*lift));
    }
    for (NavLink& link : navmesh.links) trim_wide_link(ground, link);
    std::vector<Crossing> crossings;
    if (settings.min_island_area > 0 || !input.seeds.empty()) crossings = crossings_of(ground, navmesh);
    if (settings.min_island_area > 0) drop_small_islands(ground, settings.min_island_area, crossings);

    std::vector<JumpLink> jumps;
    if (settings.links.is_on())
      jumps = find_in_tiles(ground, &TileCache::links, links_key, find_jump_links, threads, progress);
    drop_repeated_links(ground, jumps);
    if (progress.cancelled) return failure("baking was cancelled");
    for (const JumpLink& jump : jumps)
      crossings.push_back({ground.patch_at(jump.from), ground.patch_at(jump.to)});
    drop_unreached_islands(ground, input.seeds, crossings);
    for (const JumpLink& jump : jumps) {
      if (ground.is_kept(ground.patch_at(jump.from))) navmesh.links.push_back(jump.link);
    }
    navmesh.cover = choose_cover(
        input, settings.cover_height > 0
                   ? find_in_tiles(ground, &TileCache::cover, cover_key, find_cover, threads, progress)
                   : TileCover());
    if (progress.cancelled) return failure("baking was cancelled");
    for (std::size_t tile = 0; tile < polygons_.size(); ++tile)
      bake_.kept_patches.emplace_back(ground.kept_in(tile).begin(), ground.kept_in(tile).end());
    return {};
  }

  Result<> build_tiles(std::span<const NavLink> links) {
    LinksByTile links_by_tile = sort_links(level_, links);
    const auto& kept = bake_.kept_patches;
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
      if (!polygons_[i]->complaint.empty())
        bake_.warnings.push_back(
            failure_in(i, fmt::format("may have lost some walkable ground ({}); look at the navmesh there, "
                                      "and try other cells if it has a hole",
                                      polygons_[i]->complaint))
                .value());
      if (bytes->polygons > 0) bake_.navmesh.tiles.push_back(*bytes);
    }
    return {};
  }

 private:
  [[nodiscard]] TileCache finished_tiles() const {
    TileCache finished;
    for (std::size_t tile = 0; tile < polygons_.size(); ++tile) {
      if (polygons_[tile]) finished.polygons[level_.tiles[tile].key] = polygons_[tile];
    }
    return finished;
  }

  /// What `find` gives for all tiles. It runs only on those that the earlier bake's `cache` lacks.
  template <class Cache, class List>
  List find_in_tiles(const BakedGround& ground, Cache TileCache::* cache,
                     std::uint64_t (*key_of)(const BakedGround&, std::size_t),
                     List (*find)(const BakedGround&, std::size_t), ParallelFor& threads,
                     Progress& progress) {
    std::vector<std::uint64_t> keys(polygons_.size());
    std::vector<std::shared_ptr<const List>> found(polygons_.size());
    threads.run(found.size(), 1, [&](std::size_t begin, std::size_t end, std::size_t /*worker*/) {
      for (std::size_t tile = begin; tile < end && !progress.cancelled; ++tile) {
        if (!polygons_[tile]) continue;
        keys[tile] = key_of(ground, tile);
        const auto cached = (earlier_.*cache).find(keys[tile]);
        found[tile] =
            cached != (earlier_.*cache).end() ? cached->second : std::make_shared<List>(find(ground, tile));
      }
    });
    List all;
    for (std::size_t tile = 0; tile < found.size(); ++tile) {
      if (!found[tile]) continue;
      (bake_.tiles.*cache)[keys[tile]] = found[tile];
      all.insert(all.end(), found[tile]->begin(), found[tile]->end());
    }
    return all;
  }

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
                          const TileCache& earlier, Progress* progress, const BakeListener& listener) {
  const auto started = std::chrono::steady_clock::now();
  auto level = TiledLevel::sort(input, settings);
  if (!level) return tl::unexpected(level.error());
  Bake bake{{.tile_size = level->grid.tile_size(), .links = input.links, .agent_slope = settings.agent_slope},
            std::make_shared<TiledLevel>(std::move(*level))};

  Progress unwatched;
  Baker baker(*bake.level, earlier, bake);
  Progress& watched = progress != nullptr ? *progress : unwatched;
  const Result<> built = baker.build_polygons(threads, watched, listener)
                             .and_then([&] { return baker.join_islands(input, threads, watched); })
                             .and_then([&] { return baker.build_tiles(input.links); })
                             .and_then([&] { return check_size(bake.navmesh); });
  if (!built) return tl::unexpected(built.error());
  bake.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return bake;
}

std::vector<std::string> detour_warnings(const Bake& bake) {
  std::vector<std::string> warnings;
  for (const NavLink& link : bake.level ? std::span(bake.navmesh.links) : std::span<const NavLink>()) {
    const auto& grid = bake.level->grid;
    const glm::ivec2 tiles = glm::abs(grid.tile_at(on_ground(link.from)) - grid.tile_at(on_ground(link.to)));
    if (std::max(tiles.x, tiles.y) > 1)
      warnings.push_back(fmt::format(
          "the link from {} to {} will not work in plain Detour, which joins only neighbouring tiles; keep "
          "it "
          "under {} m, or follow it in your own code",
          format_vector(link.from), format_vector(link.to), format_number(bake.navmesh.tile_size)));
  }
  return warnings;
}

Result<NavData> for_detour(const Bake& bake) {
  NavData navmesh = bake.navmesh;
  if (!bake.level) return navmesh;
  LinksByTile links = sort_links(*bake.level, navmesh.links);
  for (NavTile& tile : navmesh.tiles) {
    const TiledLevel::Tile& source = *bake.level->tile({tile.x, tile.z});
    auto made = to_detour(*bake.tiles.polygons.at(source.key), bake.level->grid.settings, source.place,
                          bake.kept_patches[bake.level->index_of(source)], links[&source]);
    if (!made) return failure("the navmesh {}", made.error());
    tile = std::move(*made);
  }
  return check_size(navmesh).map([&] { return std::move(navmesh); });
}

}  // namespace skulk
