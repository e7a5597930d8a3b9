#pragma once

#include <functional>
#include <optional>

#include "runtime/systems/navmesh/path_search.h"

class dtNavMeshQuery;

namespace skulk {

struct NavPath {
  std::vector<NavStretch> stretches;  ///< At least one.

  /// With its links.
  [[nodiscard]] float length() const;
};

/// How far a ray gets before it enters a solid, if it does within the reach.
using SolidRay = std::function<std::optional<float>(const Ray&, float reach)>;
/// Says whether a point of the navmesh will do.
using GroundFilter = std::function<bool(const NavPoint&)>;

/// Questions about a navmesh. Each thread needs its own. No answer depends on an earlier question.
class NavQuery {
 public:
  struct RayEnd {
    Vec3 position{};
    bool blocked = false;
  };

  explicit NavQuery(std::shared_ptr<const NavMesh> mesh, SolidRay solids = {});

  [[nodiscard]] const NavMesh& mesh() const { return *mesh_; }

  /// The nearest point of any area that the rules allow, on whichever storey.
  [[nodiscard]] std::optional<NavPoint> nearest(Vec3 position, const NavRules& rules = {},
                                                Vec2 reach = snap_reach,
                                                const GroundFilter& accept = {}) const;
  /// The ground that stands for a place: the nearest on the storey that the place is in or hangs over, and
  /// not beyond a wall. Without solids it is simply the nearest.
  [[nodiscard]] std::optional<NavPoint> locate(Vec3 place, const NavRules& rules = {},
                                               Vec2 reach = snap_reach) const {
    return locate(solids_, place, rules, reach);
  }
  [[nodiscard]] std::optional<NavPoint> locate(const SolidRay& solids, Vec3 place, const NavRules& rules,
                                               Vec2 reach) const;
  /// Of all the ground that can be walked to, the nearest to a place. Height counts more than distance.
  [[nodiscard]] NavPoint closest_reachable(NavPoint start, Vec3 place, const NavRules& rules) const;
  [[nodiscard]] std::optional<NavPoint> nearest_in_area(Vec3 position, AreaIndex area, float reach) const;

  /// Null if there is no whole path. The result lasts until the next call.
  const NavPath* find_path(NavPoint start, NavPoint goal, const NavRules& rules = {});
  /// Locates both ends first.
  const NavPath* find_path(Vec3 start, Vec3 goal, const NavRules& rules = {});

  /// How far one can walk in a straight line.
  [[nodiscard]] RayEnd ray(NavPoint from, Vec3 towards, const NavRules& rules = {}) const;
  /// The nearest point of the navmesh's edge, if it is within reach.
  [[nodiscard]] std::optional<Vec3> nearest_wall(NavPoint from, float reach,
                                                 const NavRules& rules = {}) const;

  /// The path as points that follow the ground, at most `spacing` apart.
  [[nodiscard]] std::vector<Vec3> drape(const NavPath& path, float spacing) const;

  /// Moves a short way towards `target`, sliding along walls.
  [[nodiscard]] NavPoint slide(NavPoint from, Vec3 target, const NavRules& rules) const;

  /// The point on a polygon that is under or over a place. Nothing if that lies outside it.
  [[nodiscard]] std::optional<Vec3> within_polygon(PolyRef polygon, Vec3 place) const {
    const NavMesh::Floor& floor = mesh_->floor_of(polygon);
    if (!floor.contains(on_ground(place))) return std::nullopt;
    return Vec3(place.x, floor.is_plane ? floor.height_at(on_ground(place)) : on_polygon(polygon, place).y,
                place.z);
  }

  /// The polygon's point that is nearest, seen from above.
  [[nodiscard]] Vec3 on_polygon(PolyRef polygon, Vec3 position) const;

 private:
  [[nodiscard]] std::optional<NavPoint> nearest_within(Vec3 position, const NavRules& rules, Vec2 reach,
                                                       const GroundFilter& accept) const;
  void pull_taut(Vec3 start, Vec3 end, std::span<const PolyRef> polygons, int options,
                 std::vector<NavPoint>& points) const;
  bool take_shortcuts(NavStretch& stretch, const NavRules& rules) const;

  std::shared_ptr<const NavMesh> mesh_;
  SolidRay solids_;
  std::shared_ptr<dtNavMeshQuery> detour_;
  PathSearch search_;
  NavPath path_;
  mutable std::vector<Vec3> taut_positions_;
  mutable std::vector<PolyRef> taut_polygons_;
};

}  // namespace skulk
