#pragma once

#include "core/base/random.h"
#include "runtime/data/definitions/nav_rules.h"
#include "runtime/systems/navmesh/nav_surface.h"

namespace skulk {

/// The indices of the polygons that can be walked to under these rules, by way of their doors and links.
std::vector<Index> reachable_polygons(const NavMesh& mesh, NavPoint start, const NavRules& rules);

/// Ground that no path or link joins to the rest.
struct NavIsland {
  std::vector<Index> polygons;
  double area = 0;  ///< m², seen from above.
  Vec3 position{};  ///< The middle of its largest polygon.
  Bounds bounds;
  bool has_link_in = false;  ///< A generated link leads to it from another.
};

/// The largest first. Generated links do not join them here, as they do not for the smallest island's area.
std::vector<NavIsland> islands_of(const NavMesh& mesh);

/// A part of a navmesh, to draw or to pick random points from.
class NavRegion {
 public:
  /// As much of these polygons as the tether reaches.
  NavRegion(const NavMesh& mesh, std::span<const Index> polygons, const Tether& tether);
  /// All the ground that the rules allow, joined or not.
  static NavRegion everywhere(const NavMesh& mesh, const NavRules& rules);
  /// The ground that can be reached from `start` without passing the rules' tether or a shut door.
  static NavRegion reachable(const NavMesh& mesh, NavPoint start, const NavRules& rules);

  [[nodiscard]] std::span<const NavSurface::Face> faces() const { return faces_; }
  /// m², seen from above.
  [[nodiscard]] double area() const { return areas_.empty() ? 0 : areas_.back(); }
  /// About what making it took. See search_budget.h.
  [[nodiscard]] std::size_t operations() const { return 20 + 3 * faces_.size(); }
  /// Evenly spread by area. Nothing if the region is empty.
  [[nodiscard]] std::optional<NavPoint> pick(Random& random) const;

 private:
  const NavMesh* mesh_;
  std::vector<NavSurface::Face> faces_;
  std::vector<double> areas_;  ///< The sum up to and with each face.
};

}  // namespace skulk
