#pragma once

#include <unordered_map>

#include "core/bake/tile_baker.h"
#include "core/base/parallel.h"
#include "core/threads/job.h"

namespace skulk {

/// Baked tiles, keyed by a hash of each tile's inputs.
struct TileCache {
  std::unordered_map<std::uint64_t, std::shared_ptr<const TilePolygons>> polygons;
  std::unordered_map<std::uint64_t, std::shared_ptr<const NavTile>> bytes;
};

struct Bake {
  NavData navmesh;
  std::shared_ptr<const TiledLevel> level;  ///< Null for a navmesh that was loaded.
  TileCache tiles;  ///< Hand it to the next bake, which then redoes only the tiles that changed.
  std::size_t tiles_rebuilt = 0;
  double seconds = 0;
};

/// The same input gives the same bytes, on any number of threads and with any cache.
Result<Bake> bake_navmesh(const BakeInput& input, const BakeSettings& settings, ParallelFor& threads,
                          const TileCache& earlier = {}, Progress* progress = nullptr);

}  // namespace skulk
