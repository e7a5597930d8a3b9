#pragma once

#include <optional>

#include "runtime/navigation/path_search.h"

class dtNavMeshQuery;

namespace skulk {

/// How far a point may lie from the navmesh and still snap to it.
inline constexpr float snap_sideways = 2;
inline constexpr float snap_vertically = 4;

struct NavPath {
  std::vector<PolyRef> polygons;
  std::vector<NavPoint> corners;  ///< From start to goal, each with the polygon that the path enters there.

  [[nodiscard]] float length() const;
};

/// Questions about a navmesh. Each thread needs its own. No answer depends on an earlier question.
class NavQuery {
 public:
  explicit NavQuery(std::shared_ptr<const NavMesh> mesh);

  [[nodiscard]] const NavMesh& mesh() const { return *mesh_; }
  [[nodiscard]] std::optional<NavPoint> nearest(Vec3 position) const;

  /// Null if there is no whole path. The result lasts until the next call.
  const NavPath* find_path(NavPoint start, NavPoint goal);
  /// Snaps both ends first.
  const NavPath* find_path(Vec3 start, Vec3 goal);

  /// The first corners of the shortest line through `polygons`, starting with `start`. Returns how many there
  /// are.
  std::size_t corners(Vec3 start, Vec3 end, std::span<const PolyRef> polygons, std::span<Vec3> result) const;
  /// The path as points that follow the ground, at most `spacing` apart.
  [[nodiscard]] std::vector<Vec3> drape(const NavPath& path, float spacing) const;
  /// Moves a short way towards `target`, sliding along walls.
  [[nodiscard]] NavPoint slide(NavPoint from, Vec3 target) const;
  /// The polygon's point that is nearest, seen from above.
  [[nodiscard]] Vec3 on_polygon(PolyRef polygon, Vec3 position) const;

 private:
  std::vector<NavPoint> pull_taut(Vec3 start, Vec3 end, std::span<const PolyRef> polygons, int options) const;
  bool take_shortcuts();

  std::shared_ptr<const NavMesh> mesh_;
  std::shared_ptr<dtNavMeshQuery> detour_;
  PathSearch search_;
  NavPath path_;
};

}  // namespace skulk
