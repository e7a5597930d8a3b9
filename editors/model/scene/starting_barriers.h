#pragma once

#include <map>

#include "editors/model/scene/level_scene.h"
#include "runtime/data/definitions/definitions.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// A level's doors and obstacles as they are when it starts, for checks. Those that a wire or a sequence can
/// change count as open.
class StartingBarriers {
 public:
  StartingBarriers(const Project& project, const LevelScene& scene);

  /// The barrier that keeps a walker from a place to which the navmesh itself leads, or Handle::none.
  [[nodiscard]] Handle between(NavQuery& query, NavPoint from, NavPoint to, NavRules rules, bool opens_doors);

 private:
  std::vector<Handle> objects_;
  std::vector<PropDef> props_;
  std::array<std::vector<float>, 2> costs_;  ///< For one who opens no doors, and for one who does.
  std::map<const NavMesh*, std::vector<Index>> gates_;
};

}  // namespace skulk
