#include "runtime/systems/navmesh/nav_region.h"

#include <algorithm>
#include <unordered_set>

#include "core/base/polygon.h"

namespace skulk {

NavRegion::NavRegion(const NavMesh& mesh, std::span<const Index> polygons, const Tether& tether)
    : mesh_(&mesh) {
  constexpr int sides = 48;
  std::vector<Vec2> ring;
  for (int side = 0; side < sides && tether.radius < infinity; ++side)
    ring.push_back(
        on_ground(tether.anchor + direction_of(360.0F * static_cast<float>(side) / sides) * tether.radius));

  std::vector<NavSurface::Face> whole;
  for (const Index polygon : polygons) add_faces(whole, mesh, polygon);
  for (const auto& [corners, polygon] : whole) {
    std::vector<Vec3> part(corners.begin(), corners.end());
    if (!std::ranges::all_of(part, [&](Vec3 corner) { return tether.reaches(corner); }))
      part = tether.radius > 0 ? clip(part, ring) : std::vector<Vec3>();
    for (std::size_t i = 2; i < part.size(); ++i) {
      faces_.push_back({{part[0], part[i - 1], part[i]}, polygon});
      areas_.push_back(area() + std::abs(area_normal(faces_.back().corners).y) / 2);
    }
  }
}

NavRegion NavRegion::everywhere(const NavMesh& mesh, const NavRules& rules) {
  std::vector<Index> polygons;
  for (Index index = 0; index < mesh.polygons().size(); ++index) {
    if (rules.allows(mesh.polygons()[index].kind)) polygons.push_back(index);
  }
  return {mesh, polygons, rules.tether};
}

NavRegion NavRegion::reachable(const NavMesh& mesh, NavPoint start, const NavRules& rules) {
  std::vector polygons{mesh.index_of(start.polygon)};
  std::unordered_set seen{polygons[0]};
  const auto enter = [&](Index polygon) {
    if (rules.allows(mesh.polygons()[polygon].kind) && seen.insert(polygon).second)
      polygons.push_back(polygon);
  };
  for (std::size_t done = 0; done < polygons.size();) {
    const NavMesh::Polygon& polygon = mesh.polygons()[polygons[done++]];
    for (const NavMesh::Portal& portal : mesh.portals_of(polygon)) {
      if (rules.tether.reaches(portal.left, portal.right)) enter(portal.to);
    }
    for (const NavMesh::Link& link : mesh.links_of(polygon)) {
      if (rules.allows(link.area) && rules.tether.reaches(link.from.position) &&
          rules.tether.reaches(link.to.position))
        enter(mesh.index_of(link.to.polygon));
    }
  }
  return {mesh, polygons, rules.tether};
}

std::optional<NavPoint> NavRegion::pick(Random& random) const {
  if (area() <= 0) return std::nullopt;
  const auto& [corners, polygon] = faces_[static_cast<std::size_t>(
      std::ranges::lower_bound(areas_, random.unit() * area()) - areas_.begin())];
  const float outward = std::sqrt(random.unit());
  return NavPoint{mesh_->polygons()[polygon].ref,
                  glm::mix(corners[0], glm::mix(corners[1], corners[2], random.unit()), outward)};
}

}  // namespace skulk
