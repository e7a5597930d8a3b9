#include "runtime/systems/navmesh/nav_region.h"

#include <algorithm>

#include "core/base/disjoint_sets.h"
#include "core/base/polygon.h"

namespace skulk {

NavRegion::NavRegion(const NavMesh& mesh, std::span<const Index> polygons, const Tether& tether)
    : mesh_(&mesh) {
  constexpr int sides = 48;
  std::vector<Vec2> ring;
  float ring_radius = 0;
  const auto ring_of = [&](float radius) -> const std::vector<Vec2>& {
    if (std::exchange(ring_radius, radius) == radius) return ring;
    ring.clear();
    for (int side = 0; side < sides; ++side)
      ring.push_back(
          on_ground(tether.anchor + direction_of(360.0F * static_cast<float>(side) / sides) * radius));
    return ring;
  };

  std::vector<NavSurface::Face> whole;
  for (const Index polygon : polygons) add_faces(whole, mesh, polygon);
  for (const auto& [corners, polygon] : whole) {
    std::vector<Vec3> part(corners.begin(), corners.end());
    if (!std::ranges::all_of(part, [&](Vec3 corner) { return tether.reaches(corner); })) {
      const float radius = tether.radius_at((corners[0].y + corners[1].y + corners[2].y) / 3);
      part = radius > 0 ? clip(part, ring_of(radius)) : std::vector<Vec3>();
    }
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
  return {mesh, reachable_polygons(mesh, start, rules), rules.tether};
}

std::vector<Index> reachable_polygons(const NavMesh& mesh, NavPoint start, const NavRules& rules) {
  std::vector polygons{mesh.index_of(start.polygon)};
  std::vector<bool> is_seen(mesh.polygons().size());
  is_seen[polygons[0]] = true;
  for (std::size_t done = 0; done < polygons.size();) {
    const Index from = polygons[done++];
    const auto enter = [&](Index next) {
      if (is_seen[next] || !rules.allows(mesh.polygons()[next].kind) ||
          rules.traffic.traversal_cost(from, next) == infinity)
        return;
      is_seen[next] = true;
      polygons.push_back(next);
    };
    const NavMesh::Polygon& polygon = mesh.polygons()[from];
    for (const NavMesh::Portal& portal : mesh.portals_of(polygon)) {
      if (rules.tether.reaches(portal.left, portal.right)) enter(portal.to);
    }
    for (Index link = polygon.first_link; link < polygon.first_link + polygon.link_count; ++link) {
      const Index next = mesh.index_of(mesh.links()[link].to.polygon);
      if (!is_seen[next] && mesh.is_open(link, rules)) enter(next);
    }
  }
  return polygons;
}

std::vector<NavIsland> islands_of(const NavMesh& mesh) {
  const std::span<const NavMesh::Polygon> polygons = mesh.polygons();
  DisjointSets sets(polygons.size());
  for (Index index = 0; index < polygons.size(); ++index) {
    for (const NavMesh::Portal& portal : mesh.portals_of(polygons[index])) sets.join(index, portal.to);
    for (const NavMesh::Link& link : mesh.links_of(polygons[index])) {
      if (!link.is_generated()) sets.join(index, mesh.index_of(link.to.polygon));
    }
  }
  std::vector<NavIsland> islands(polygons.size());
  for (Index index = 0; index < polygons.size(); ++index) {
    NavIsland& island = islands[sets.leader_of(index)];
    island.polygons.push_back(index);
    island.area += polygons[index].area;
    for (const Vec2 corner : mesh.floor_of(polygons[index].ref).corners)
      island.bounds.add({corner.x, polygons[index].centre.y, corner.y});
    for (const NavMesh::Entrance& entrance : mesh.entrances_of(index))
      island.has_link_in = island.has_link_in || sets.leader_of(entrance.from) != sets.leader_of(index);
  }
  std::erase_if(islands, [](const NavIsland& island) { return island.polygons.empty(); });
  for (NavIsland& island : islands)
    island.position =
        polygons[std::ranges::max(island.polygons, {}, [&](Index index) { return polygons[index].area; })]
            .centre;
  std::ranges::stable_sort(islands, std::greater(), &NavIsland::area);
  return islands;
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
