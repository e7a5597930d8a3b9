#include "runtime/navigation/path_search.h"

#include <algorithm>

namespace skulk {
namespace {

/// The point of a portal that makes the way from `from` to `goal` through it shortest.
Vec3 best_crossing(const NavMesh::Portal& portal, Vec3 from, Vec3 goal) {
  const Vec2 left = on_ground(portal.left);
  const Vec2 edge = on_ground(portal.right) - left;
  const Vec2 a = on_ground(from) - left;
  const Vec2 b = on_ground(goal) - left;
  const float a_off = std::abs(edge.x * a.y - edge.y * a.x);
  const float b_off = std::abs(edge.x * b.y - edge.y * b.x);
  const float length_squared = glm::dot(edge, edge);
  if (length_squared == 0) return portal.left;
  // Reflecting the goal to the far side makes this the point where the straight line crosses.
  const float share = a_off + b_off > 0 ? a_off / (a_off + b_off) : 0;
  const float along = glm::mix(glm::dot(a, edge), glm::dot(b, edge), share) / length_squared;
  return glm::mix(portal.left, portal.right, glm::clamp(along, 0.0F, 1.0F));
}

}  // namespace

void PathSearch::expand(const NavMesh& mesh, Index polygon, Index came_from, Index portal, Crossing here,
                        Vec3 goal) {
  const NavMesh::Polygon& inside = mesh.polygons()[polygon];
  for (Index next = inside.first_portal; next < inside.first_portal + inside.portal_count; ++next) {
    Crossing& known = crossings_[next];
    const bool seen = known.search == search_;
    if (mesh.portals()[next].to == came_from || (seen && known.closed)) continue;
    const Vec3 position = best_crossing(mesh.portals()[next], here.position, goal);
    const float cost = here.cost + glm::distance(here.position, position);
    const float estimate = cost + glm::distance(position, goal);
    if (seen && known.cost + glm::distance(known.position, goal) <= estimate) continue;
    known = {position, cost, portal, search_, false};
    open_.push_back({estimate, next});
    std::push_heap(open_.begin(), open_.end());
  }
}

bool PathSearch::find(const NavMesh& mesh, NavPoint start, NavPoint goal, std::vector<PolyRef>& polygons) {
  polygons.clear();
  if (mesh[start.polygon].island != mesh[goal.polygon].island) return false;
  if (start.polygon == goal.polygon) {
    polygons.push_back(start.polygon);
    return true;
  }
  if (++search_ == 0 || crossings_.size() != mesh.portals().size()) {
    crossings_.assign(mesh.portals().size(), {});
    search_ = 1;
  }
  open_.clear();
  const Index first = mesh.index_of(start.polygon);
  const Index last = mesh.index_of(goal.polygon);
  expand(mesh, first, no_index, no_index, {.position = start.position}, goal.position);
  while (!open_.empty()) {
    std::pop_heap(open_.begin(), open_.end());
    const Index portal = open_.back().portal;
    open_.pop_back();
    Crossing& crossing = crossings_[portal];
    if (crossing.closed) continue;
    crossing.closed = true;
    const Index polygon = mesh.portals()[portal].to;
    if (polygon == last) {
      for (Index at = portal; at != no_index; at = crossings_[at].previous) {
        polygons.push_back(mesh.polygons()[mesh.portals()[at].to].ref);
      }
      polygons.push_back(start.polygon);
      std::ranges::reverse(polygons);
      return true;
    }
    const Index came_from = crossing.previous == no_index ? first : mesh.portals()[crossing.previous].to;
    expand(mesh, polygon, came_from, portal, crossing, goal.position);
  }
  return false;
}

}  // namespace skulk
