#pragma once

#include "runtime/navigation/nav_mesh.h"

namespace skulk {

/// A* over a navmesh's portals. Detour's own search stops at 65,535 nodes, and measures between the middles
/// of edges, which bends paths along the tile grid. This one has no such limit, and crosses each portal where
/// the way to the goal is shortest.
class PathSearch {
 public:
  /// Fills `polygons` from start to goal. False, and empty, if there is no whole path.
  bool find(const NavMesh& mesh, NavPoint start, NavPoint goal, std::vector<PolyRef>& polygons);

 private:
  struct Crossing {
    Vec3 position{};
    float cost = 0;
    Index previous = no_index;
    std::uint32_t search = 0;  ///< Rows from earlier searches count as empty.
    bool closed = false;
  };
  struct Candidate {
    float estimate = 0;
    Index portal = 0;

    bool operator<(const Candidate& other) const {
      return std::pair(estimate, portal) > std::pair(other.estimate, other.portal);
    }
  };

  void expand(const NavMesh& mesh, Index polygon, Index came_from, Index portal, Crossing here, Vec3 goal);

  std::vector<Crossing> crossings_;
  std::vector<Candidate> open_;
  std::uint32_t search_ = 0;
};

}  // namespace skulk
