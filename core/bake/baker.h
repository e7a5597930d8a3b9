#pragma once

#include <memory>
#include <span>
#include <unordered_map>

#include "core/bake/bake_settings.h"
#include "core/base/mesh.h"
#include "core/base/nav_data.h"
#include "core/base/parallel.h"
#include "core/threads/job.h"

namespace skulk {

/// Baked tiles, by a hash of all that went into each.
using TileCache = std::unordered_map<std::uint64_t, std::shared_ptr<const NavTile>>;

struct Bake {
  NavData navmesh;
  TileCache tiles;  ///< Hand it to the next bake, which then redoes only the tiles that changed.
  std::size_t tiles_rebuilt = 0;
  std::size_t triangles = 0;
  Bounds bounds;
  double seconds = 0;
};

/// The same solids give the same bytes, in any order and on any number of threads.
Result<Bake> bake_navmesh(std::span<const Solid> solids, const BakeSettings& settings, ParallelFor& threads,
                          const TileCache& earlier = {}, Progress* progress = nullptr);

}  // namespace skulk
