#pragma once

#include "core/assets/object_types.h"
#include "core/assets/project.h"
#include "core/bake/baker.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// All that it takes to get a level's navmeshes. It is a copy, so another thread can carry it out.
struct BakeOrder {
  BakeInput input;
  std::vector<BakeSettings> profiles;
  Path tile_set;                   ///< If set, this is read in place of baking.
  std::vector<Path> stored_tiles;  ///< For each profile, or none.
  bool reuses_tiles = true;
  bool stores_tiles = false;
  std::vector<Handle> owners;  ///< Of each solid.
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

std::vector<NavQuery> queries_on(const BakedLevel& baked);
std::vector<NavData> navmeshes_of(const BakedLevel& baked);

}  // namespace skulk
