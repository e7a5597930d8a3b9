#pragma once

#include <unordered_map>

#include "core/bake/cover_points.h"
#include "core/bake/jump_links.h"
#include "core/bake/tile_baker.h"
#include "core/base/parallel.h"
#include "core/threads/job.h"

namespace skulk {

/// Baked tiles, keyed by a hash of each tile's inputs.
struct TileCache {
  std::unordered_map<std::uint64_t, std::shared_ptr<const TilePolygons>> polygons;
  std::unordered_map<std::uint64_t, std::shared_ptr<const NavTile>> bytes;
  std::unordered_map<std::uint64_t, std::shared_ptr<const TileLinks>> links;
  std::unordered_map<std::uint64_t, std::shared_ptr<const TileCover>> cover;
};

struct Bake {
  NavData navmesh;
  std::shared_ptr<const TiledLevel> level;  ///< Null for a navmesh that was loaded.
  TileCache tiles;  ///< Hand it to the next bake, which then redoes only the tiles that changed.
  std::size_t tiles_rebuilt = 0;
  double seconds = 0;
  std::vector<std::string> warnings;                    ///< Of ground that Recast may have left out.
  std::vector<std::vector<std::uint8_t>> kept_patches;  ///< By tile of `level`, and patch.
};

/// Called after tiles have been baked, by one thread at a time. `finished` gives those of the level so far.
using BakeListener =
    std::function<void(const Progress& progress, const std::function<TileCache()>& finished)>;

/// The same input gives the same bytes, on any number of threads and with any cache.
Result<Bake> bake_navmesh(const BakeInput& input, const BakeSettings& settings, ParallelFor& threads,
                          const TileCache& earlier = {}, Progress* progress = nullptr,
                          const BakeListener& listener = {});

/// The navmesh for other programs: generated links, too, are in its tiles as Detour's off-mesh connections.
Result<NavData> for_detour(const Bake& bake);
/// One for each link that Detour cannot use, since it joins a tile only to the eight around it.
std::vector<std::string> detour_warnings(const Bake& bake);

}  // namespace skulk
