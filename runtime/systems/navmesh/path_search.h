#pragma once

#include <utility>
#include <vector>

#include "runtime/data/definitions/nav_rules.h"
#include "runtime/systems/navmesh/nav_mesh.h"

namespace skulk {

/// The point of a portal that makes the way from `from` to `goal` through it shortest.
Vec3 best_crossing(const NavMesh::Portal& portal, Vec3 from, Vec3 goal);

/// A part of a path that is walked.
struct NavStretch {
  std::vector<PolyRef> polygons;
  std::vector<NavPoint> corners;  ///< From start to end, each with the polygon that the path enters there.
  Index link = no_index;          ///< The link that leads on to the next stretch.
};

/// A* over a navmesh's portals and links. Detour's own search stops at 65,535 nodes, and measures between the
/// middles of edges, which bends paths along the tile grid. This one has no such limit, and crosses each
/// portal where the way to the goal is shortest.
class PathSearch {
 public:
  /// Fills in the stretches' polygons and links. False if there is no whole path.
  bool find(const NavMesh& mesh, NavPoint start, NavPoint goal, const NavRules& rules,
            std::vector<NavStretch>& stretches);

 private:
  /// A row for each portal, then for each link, and then one for the goal.
  struct Crossing {
    Vec3 position{};
    float cost = 0;
    Index polygon = no_index;  ///< That it leads into.
    Index previous = no_index;
    std::uint32_t search = 0;  ///< Rows from earlier searches count as empty.
    bool closed = false;
  };
  struct Candidate {
    float estimate = 0;
    Index row = 0;
    bool operator<(const Candidate& other) const {
      return std::pair(estimate, row) > std::pair(other.estimate, other.row);
    }
  };

  [[nodiscard]] Index goal_row() const { return size_of(crossings_) - 1; }
  void offer(Index row, Crossing crossing);
  void expand(Index row, const Crossing& here);
  void trace_back(Index first_polygon, std::vector<NavStretch>& stretches) const;

  const NavMesh* mesh_ = nullptr;
  NavRules rules_;
  Vec3 goal_{};
  Index goal_polygon_ = 0;
  float cheapest_ = 1;
  std::vector<Crossing> crossings_;
  std::vector<Candidate> open_;
  std::uint32_t search_ = 0;
};

}  // namespace skulk
