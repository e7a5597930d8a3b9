#include "runtime/systems/navmesh/nav_query.h"

#include <algorithm>
#include <array>

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMeshQuery.h>

#include "core/base/polygon.h"
#include "runtime/systems/navmesh/nav_region.h"

namespace skulk {
namespace {

constexpr int detour_search_nodes = 1024;  // Only Detour's local queries are used.
constexpr int shortcut_passes = 4;

using glm::value_ptr;

dtQueryFilter filter_for(const NavRules& rules) {
  dtQueryFilter filter;
  filter.setIncludeFlags(rules.flags());
  return filter;
}

}  // namespace

float NavPath::length() const {
  float sum = 0;
  Vec3 last = stretches.front().corners.front().position;
  for (const NavStretch& stretch : stretches) {
    for (const NavPoint& corner : stretch.corners)
      sum += glm::distance(std::exchange(last, corner.position), corner.position);
  }
  return sum;
}

NavQuery::NavQuery(std::shared_ptr<const NavMesh> mesh, SolidRay solids)
    : mesh_(std::move(mesh)), solids_(std::move(solids)), detour_(dtAllocNavMeshQuery(), dtFreeNavMeshQuery) {
  detour_->init(&mesh_->detour(), detour_search_nodes);
}

Vec3 NavQuery::on_polygon(PolyRef polygon, Vec3 position) const {
  Vec3 closest = position;
  detour_->closestPointOnPoly(polygon, value_ptr(position), value_ptr(closest), nullptr);
  return closest;
}

std::optional<NavPoint> NavQuery::nearest(Vec3 position, const NavRules& rules, Vec2 reach,
                                          const GroundFilter& accept) const {
  // Most places lie on the ground, and then few polygons need to be asked.
  constexpr float close = 0.4F;
  if (reach.x > close && reach.y > close) {
    const auto found = nearest_within(position, rules, Vec2(close), accept);
    if (found && glm::distance(found->position, position) <= close) return found;
  }
  return nearest_within(position, rules, reach, accept);
}

std::optional<NavPoint> NavQuery::nearest_within(Vec3 position, const NavRules& rules, Vec2 reach,
                                                 const GroundFilter& accept) const {
  // Detour's findNearestPoly tests only the polygons' boxes against the reach, so it may answer from beyond
  // it.
  struct Nearest : dtPolyQuery {
    const NavQuery* query = nullptr;
    Vec3 position{};
    Vec2 reach{};
    const Traffic* traffic = nullptr;
    const GroundFilter* accept = nullptr;
    float least = infinity;
    std::optional<NavPoint> found;

    void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* refs, int count) override {
      for (const PolyRef polygon : std::span(refs, static_cast<std::size_t>(count))) {
        const Index gate = traffic->gate_on(query->mesh().index_of(polygon));
        if (gate != no_index && traffic->traversal_costs[gate] == infinity) continue;
        const Vec3 point = query->on_polygon(polygon, position);
        const float distance = glm::distance(point, position);
        const bool in_reach =
            ground_distance(point, position) <= reach.x && std::abs(point.y - position.y) <= reach.y;
        if (!in_reach || distance >= least || (*accept && !(*accept)({polygon, point}))) continue;
        least = distance;
        found = {polygon, point};
      }
    }
  } search;
  if (!glm::all(glm::lessThanEqual(glm::abs(position), Vec3(2 * max_coordinate)))) return std::nullopt;
  search.query = this;
  search.position = position;
  search.reach = reach;
  search.traffic = &rules.traffic;
  search.accept = &accept;
  const dtQueryFilter filter = filter_for(rules);
  detour_->queryPolygons(value_ptr(position), value_ptr(Vec3(reach.x, reach.y, reach.x)), &filter, &search);
  return search.found;
}

std::optional<NavPoint> NavQuery::locate(const SolidRay& solids, Vec3 place, const NavRules& rules,
                                         Vec2 reach) const {
  /// A place this far under a surface still counts as on it.
  constexpr float sunk = 0.15F;
  constexpr Vec2 on_the_spot{0.01F, sunk};
  if (!solids) return nearest(place, rules, reach);
  if (const auto ground = nearest_within(place, rules, glm::min(on_the_spot, reach), {})) return ground;
  if (!glm::all(glm::lessThanEqual(glm::abs(place), Vec3(2 * max_coordinate)))) return std::nullopt;
  const Vec3 lifted = place + up * sunk;
  const auto drop = solids({lifted, -up}, sunk + reach.y);
  if (!drop) return nearest(place, rules, reach);

  const auto is_clear = [&](Vec3 from, Vec3 to) {
    const float length = glm::distance(from, to);
    return length == 0 || !solids({from, (to - from) / length}, length);
  };
  // Two floors are always an agent's height apart.
  const float storey = 0.9F * mesh_->agent_height();
  const Vec3 foot = lifted - up * *drop;
  const auto is_in_view = [&](const NavPoint& ground) {
    const Vec3 low(place.x, std::max(lifted.y, foot.y + storey / 4), place.z);
    return is_clear(low, ground.position + up * (storey / 4)) || is_clear(low, ground.position + up * storey);
  };
  if (const auto ground = nearest(foot, rules, {reach.x, std::min(reach.y, storey)}, is_in_view))
    return ground;
  // It may lie inside a hill. From there a ray meets no face, whereas from a room it meets the ceiling.
  return nearest(place, rules, reach, [&](const NavPoint& ground) {
    return ground.position.y > place.y && is_clear(lifted, ground.position + up * sunk);
  });
}

NavPoint NavQuery::closest_reachable(NavPoint start, Vec3 place, const NavRules& rules) const {
  // Or one who is shut out of a room would run to the floor below it.
  constexpr Vec3 weights{1, 3, 1};
  NavPoint closest = start;
  float least = glm::length((start.position - place) * weights);
  for (const Index index : reachable_polygons(*mesh_, start, rules)) {
    const NavMesh::Polygon& polygon = mesh_->polygons()[index];
    float radius = 0;
    for (const Vec2 corner : mesh_->floor_of(polygon.ref).corners)
      radius = std::max(radius, glm::distance(corner, on_ground(polygon.centre)));
    if (ground_distance(polygon.centre, place) - radius >= least) continue;
    const Vec3 point = on_polygon(polygon.ref, place);
    const float distance = glm::length((point - place) * weights);
    if (distance >= least) continue;
    least = distance;
    closest = {polygon.ref, point};
  }
  return closest;
}

std::optional<NavPoint> NavQuery::nearest_in_area(Vec3 position, AreaIndex area, float reach) const {
  NavRules only;
  only.costs.fill(infinity);
  only.costs[area] = 1;
  return nearest(position, only, Vec2(reach));
}

NavQuery::RayEnd NavQuery::ray(NavPoint from, Vec3 towards, const NavRules& rules) const {
  const dtQueryFilter filter = filter_for(rules);
  std::array<PolyRef, detour_search_nodes> crossed;  // NOLINT(*-member-init): Detour fills what it counts.
  dtRaycastHit hit{.path = crossed.data(), .maxPath = static_cast<int>(crossed.size())};
  detour_->raycast(from.polygon, value_ptr(from.position), value_ptr(towards), &filter, 0, &hit);
  for (int i = 1; i < hit.pathCount; ++i) {
    if (rules.traffic.traversal_cost(mesh_->index_of(hit.path[i - 1]), mesh_->index_of(hit.path[i])) <
        infinity)
      continue;
    // Where the line meets the edge into the gate.
    for (const NavMesh::Portal& portal : mesh_->portals_of((*mesh_)[hit.path[i - 1]])) {
      const Vec2 edge = on_ground(portal.right - portal.left);
      const float slant = cross(on_ground(towards - from.position), edge);
      if (portal.to == mesh_->index_of(hit.path[i]) && slant != 0)
        hit.t = std::clamp(cross(on_ground(portal.left - from.position), edge) / slant, 0.0F, 0.9999F);
    }
    hit.pathCount = i;
  }
  Vec3 end = glm::mix(from.position, towards, std::min(hit.t, 1.0F));
  end.y = on_polygon(hit.pathCount > 0 ? hit.path[hit.pathCount - 1] : from.polygon, end).y;
  return {end, hit.t < 1};
}

std::optional<Vec3> NavQuery::nearest_wall(NavPoint from, float reach, const NavRules& rules) const {
  const dtQueryFilter filter = filter_for(rules);
  float distance = reach;
  Vec3 wall(infinity);
  Vec3 normal{};
  detour_->findDistanceToWall(from.polygon, value_ptr(from.position), reach, &filter, &distance,
                              value_ptr(wall), value_ptr(normal));
  return wall.x == infinity ? std::nullopt : std::optional(wall);
}

void NavQuery::pull_taut(Vec3 start, Vec3 end, std::span<const PolyRef> polygons, int options,
                         std::vector<NavPoint>& points) const {
  const std::size_t most = 2 * polygons.size() + 2;
  taut_positions_.resize(std::max(most, taut_positions_.size()));
  taut_polygons_.resize(taut_positions_.size());
  int count = 0;
  detour_->findStraightPath(value_ptr(start), value_ptr(end), polygons.data(),
                            static_cast<int>(polygons.size()), value_ptr(taut_positions_[0]), nullptr,
                            taut_polygons_.data(), &count, static_cast<int>(most), options);
  points.resize(static_cast<std::size_t>(count));
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = {taut_polygons_[i] != 0 ? taut_polygons_[i] : polygons.back(), taut_positions_[i]};
}

/// Replaces the polygons round a corner with those under the straight line past it, wherever that line is
/// clear and leads over nothing dearer.
bool NavQuery::take_shortcuts(NavStretch& stretch, const NavRules& rules) const {
  const auto cost_of = [&](PolyRef polygon) {
    const Index gate = rules.traffic.gate_on(mesh_->index_of(polygon));
    return rules.costs[(*mesh_)[polygon].kind] + (gate == no_index ? 0 : rules.traffic.traversal_costs[gate]);
  };
  // A corner lies on a vertex, from which a ray cannot tell which polygon it is in.
  const auto just_inside = [&](const NavPoint& corner) {
    const Vec3 inward = (*mesh_)[corner.polygon].centre - corner.position;
    return corner.position + inward * (0.01F / std::max(0.01F, glm::length(inward)));
  };
  const dtQueryFilter filter = filter_for(rules);
  std::vector<PolyRef>& polygons = stretch.polygons;
  std::array<PolyRef, 256> crossed{};
  bool shortened = false;
  std::ptrdiff_t passed = 0;
  for (std::size_t i = 0; i + 2 < stretch.corners.size(); ++i) {
    const NavPoint& from = stretch.corners[i];
    const NavPoint& to = stretch.corners[i + 2];
    const Vec3 start = just_inside(from);
    const Vec3 end = just_inside(to);
    dtRaycastHit hit{.path = crossed.data(), .maxPath = static_cast<int>(crossed.size())};
    detour_->raycast(from.polygon, value_ptr(start), value_ptr(end), &filter, 0, &hit);
    if (hit.t < 1 || hit.pathCount == 0 || hit.path[hit.pathCount - 1] != to.polygon) continue;
    const auto first = std::find(polygons.begin() + passed, polygons.end(), from.polygon);
    const auto last = std::find(first, polygons.end(), to.polygon);
    if (last == polygons.end() || std::equal(first, last + 1, hit.path, hit.path + hit.pathCount)) continue;
    if (cost_of(*std::ranges::max_element(hit.path, hit.path + hit.pathCount, {}, cost_of)) >
        cost_of(*std::ranges::min_element(first, last + 1, {}, cost_of)))
      continue;
    passed = first - polygons.begin();
    polygons.insert(polygons.erase(first, last + 1), hit.path, hit.path + hit.pathCount);
    shortened = true;
    ++i;
  }
  return shortened;
}

const NavPath* NavQuery::find_path(NavPoint start, NavPoint goal, const NavRules& rules) {
  if (!search_.find(*mesh_, start, goal, rules, path_.stretches)) return nullptr;
  Vec3 from = start.position;
  for (NavStretch& stretch : path_.stretches) {
    const NavMesh::Link* link = stretch.link == no_index ? nullptr : &mesh_->links()[stretch.link];
    int pass = 0;
    do {
      pull_taut(from, link != nullptr ? link->from.position : goal.position, stretch.polygons, 0,
                stretch.corners);
    } while (++pass <= shortcut_passes && take_shortcuts(stretch, rules));
    if (stretch.corners.empty()) return nullptr;
    if (link != nullptr) from = link->to.position;
  }
  return &path_;
}

const NavPath* NavQuery::find_path(Vec3 start, Vec3 goal, const NavRules& rules) {
  const auto from = locate(start, rules);
  const auto to = locate(goal, rules);
  return from && to ? find_path(*from, *to, rules) : nullptr;
}

std::vector<Vec3> NavQuery::drape(const NavPath& path, float spacing) const {
  std::vector<Vec3> points;
  const auto add_pieces = [&](float length, const auto& point_at) {
    const int pieces = static_cast<int>(std::ceil(length / spacing));
    for (int piece = 0; piece < pieces; ++piece)
      points.push_back(point_at(static_cast<float>(piece) / static_cast<float>(pieces)));
  };
  for (const NavStretch& stretch : path.stretches) {
    std::vector<NavPoint> crossings;
    pull_taut(stretch.corners.front().position, stretch.corners.back().position, stretch.polygons,
              DT_STRAIGHTPATH_ALL_CROSSINGS, crossings);
    for (std::size_t i = 1; i < crossings.size(); ++i) {
      const NavPoint& from = crossings[i - 1];
      add_pieces(ground_distance(from.position, crossings[i].position), [&](float share) {
        const Vec3 point = glm::mix(from.position, crossings[i].position, share);
        return Vec3(point.x, on_polygon(from.polygon, point).y, point.z);
      });
    }
    if (stretch.link == no_index) continue;
    const NavMesh::Link& link = mesh_->links()[stretch.link];
    add_pieces(2 * link.length(), [&](float share) { return link.at(share); });
  }
  points.push_back(path.stretches.back().corners.back().position);
  return points;
}

NavPoint NavQuery::slide(NavPoint from, Vec3 target, const NavRules& rules) const {
  const dtQueryFilter filter = filter_for(rules.leaving((*mesh_)[from.polygon].kind));
  std::array<PolyRef, 48> visited{};
  int count = 0;
  Vec3 reached = from.position;
  detour_->moveAlongSurface(from.polygon, value_ptr(from.position), value_ptr(target), &filter,
                            value_ptr(reached), visited.data(), &count, static_cast<int>(visited.size()));
  if (count == 0) return from;
  for (std::size_t i = 1; i < static_cast<std::size_t>(count) && !rules.traffic.gates.empty(); ++i) {
    // A door that it could open is shut until it has.
    if (rules.traffic.traversal_cost(mesh_->index_of(visited[i - 1]), mesh_->index_of(visited[i])) > 0)
      return {visited[i - 1], on_polygon(visited[i - 1], reached)};
  }
  const PolyRef polygon = visited[static_cast<std::size_t>(count - 1)];
  reached.y = on_polygon(polygon, reached).y;
  return {polygon, reached};
}

}  // namespace skulk
