#pragma once

#include "core/assets/object_types.h"
#include "core/assets/project.h"
#include "core/bake/baker.h"
#include "editors/compiler/project/report.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// Everything needed to produce a level's navmeshes. It holds copies, so another thread can do the bake.
struct BakeOrder {
  BakeInput input;
  std::vector<BakeSettings> profiles;
  Path tile_set;                   ///< If set, this is read in place of baking.
  std::vector<Path> stored_tiles;  ///< Each profile's tile cache file. May be empty.
  bool reuses_tiles = true;
  /// A bake that takes longer than this stores its tiles.
  double seconds_worth_storing = 1;
  std::vector<Handle> owners;  ///< The object that each solid comes from.
};

BakeOrder bake_order_for(const Project& project, Handle level, GeometrySource& source);

struct BakedProfile {
  Bake bake;
  std::shared_ptr<const NavMesh> mesh;
};

/// One for each profile.
using BakedLevel = std::vector<BakedProfile>;

Result<BakedLevel> bake_level(const BakeOrder& order, ParallelFor& threads, const BakedLevel& earlier = {},
                              Progress* progress = nullptr);

/// Reports the first few of the bakes' warnings.
void report_warnings(Report& report, Handle level, const BakedLevel& baked);

std::vector<NavQuery> queries_on(const BakedLevel& baked);
std::vector<NavData> navmeshes_of(const BakedLevel& baked);

}  // namespace skulk
