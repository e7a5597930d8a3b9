#pragma once

#include <functional>
#include <map>

#include "editors/model/scene/level_scene.h"
#include "runtime/data/definitions/definitions.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// A level's doors and obstacles as they are when it starts, for checks and
/// queries.
class StartingBarriers {
 public:
  StartingBarriers(const Project& project, Handle level, const std::function<bool(Handle)>& counts_as_open);

  /// `rules` with the barriers added. They point into this object.
  [[nodiscard]] NavRules rules_on(const NavMesh& mesh, NavRules rules, bool opens_doors);

  /// The barrier that keeps a walker from a place to which the navmesh itself leads, or Handle::none.
  [[nodiscard]] Handle between(NavQuery& query, NavPoint from, NavPoint to, NavRules rules, bool opens_doors);

 private:
  std::vector<Handle> objects_;
  std::vector<PropDef> props_;
  std::array<std::vector<float>, 2> costs_;  ///< For one who opens no doors, and for one who does.
  std::map<const NavMesh*, std::vector<Index>> gates_;
};

}  // namespace skulk
