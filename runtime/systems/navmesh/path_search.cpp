#include "runtime/systems/navmesh/path_search.h"

#include <algorithm>

namespace skulk {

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

void PathSearch::offer(Index row, Crossing crossing) {
  const auto estimate_of = [&](const Crossing& each) {
    constexpr float far = 30;
    const float distance = glm::distance(each.position, goal_);
    return each.cost + cheapest_ * (distance + rules_.haste * std::max(0.0F, distance - far));
  };
  Crossing& known = crossings_[row];
  const float estimate = estimate_of(crossing);
  if (known.search == search_ && (known.closed || estimate_of(known) <= estimate)) return;
  known = crossing;
  known.search = search_;
  open_.push_back({estimate, row});
  std::push_heap(open_.begin(), open_.end());
}

void PathSearch::expand(Index row, const Crossing& here) {
  const NavMesh& mesh = *mesh_;
  const NavMesh::Polygon& inside = mesh.polygons()[here.polygon];
  const auto cost_to = [&](Vec3 position) {
    return here.cost + rules_.costs[inside.kind] * glm::distance(here.position, position);
  };
  if (here.polygon == goal_polygon_) offer(goal_row(), {goal_, cost_to(goal_), here.polygon, row});

  const bool walked_in = row < mesh.portals().size() && here.previous != no_index;
  const Index came_from = walked_in ? crossings_[here.previous].polygon : no_index;
  for (Index next = inside.first_portal; next < inside.first_portal + inside.portal_count; ++next) {
    const NavMesh::Portal& portal = mesh.portals()[next];
    if (portal.to == came_from || (crossings_[next].search == search_ && crossings_[next].closed)) continue;
    if (!rules_.allows(mesh.polygons()[portal.to].kind) || !rules_.tether.reaches(portal.left, portal.right))
      continue;
    const float traversal_cost = rules_.traffic.traversal_cost(here.polygon, portal.to);
    if (traversal_cost == infinity) continue;
    const Vec3 position = best_crossing(portal, here.position, goal_);
    // Through a narrow way, there is no going round whoever stands beyond it.
    constexpr float narrow = 2;
    float crowd = rules_.traffic.crowd_traversal_cost(portal.to, mesh.polygons()[portal.to].area);
    if (crowd > 0 && ground_distance(portal.left, portal.right) < narrow)
      crowd = std::max(crowd, rules_.traffic.crowd_cost);
    offer(next, {position, cost_to(position) + traversal_cost + crowd, portal.to, row});
  }
  for (Index next = inside.first_link; next < inside.first_link + inside.link_count; ++next) {
    const NavMesh::Link& link = mesh.links()[next];
    const Crossing& known = crossings_[mesh.portals().size() + next];
    if ((known.search == search_ && known.closed) || !mesh.is_open(next, rules_)) continue;

    offer(size_of(mesh.portals()) + next,
          {link.to.position,
           cost_to(link.from.position) + mesh.cost_of_link(next, rules_.costs, rules_.traffic),
           mesh.index_of(link.to.polygon), row});
  }
}

void PathSearch::trace_back(Index first_polygon, std::vector<NavStretch>& stretches) const {
  const Index portals = size_of(mesh_->portals());
  for (Index row = crossings_[goal_row()].previous; row != no_index; row = crossings_[row].previous) {
    stretches.back().polygons.push_back(mesh_->polygons()[crossings_[row].polygon].ref);
    if (row >= portals) stretches.push_back({.link = row - portals});
  }
  stretches.back().polygons.push_back(mesh_->polygons()[first_polygon].ref);
  std::ranges::reverse(stretches);
  for (NavStretch& stretch : stretches) std::ranges::reverse(stretch.polygons);
}

bool PathSearch::find(const NavMesh& mesh, NavPoint start, NavPoint goal, const NavRules& rules,
                      std::vector<NavStretch>& stretches) {
  stretches.resize(1);
  stretches[0].polygons.clear();
  stretches[0].link = no_index;
  if (mesh[start.polygon].island != mesh[goal.polygon].island || !rules.tether.reaches(goal.position))
    return false;

  mesh_ = &mesh;
  rules_ = rules.leaving(mesh[start.polygon].kind);
  goal_ = goal.position;
  goal_polygon_ = mesh.index_of(goal.polygon);
  cheapest_ = infinity;
  for (unsigned area = 0; area < max_areas; ++area) {
    if (((mesh.kinds() >> area) & 1U) != 0) cheapest_ = std::min(cheapest_, rules_.costs[area]);
  }
  if (const std::size_t rows = mesh.portals().size() + mesh.links().size() + 1;
      ++search_ == 0 || crossings_.size() != rows) {
    crossings_.assign(rows, {});
    search_ = 1;
  }
  open_.clear();

  const Index first = mesh.index_of(start.polygon);
  if (first == goal_polygon_ && rules_.costs[mesh.polygons()[first].kind] == cheapest_) {
    stretches[0].polygons.push_back(start.polygon);
    return true;
  }
  expand(no_index, {.position = start.position, .polygon = first});
  while (!open_.empty()) {
    std::pop_heap(open_.begin(), open_.end());
    const Index row = open_.back().row;
    open_.pop_back();
    // Where all ground costs the same, nothing can beat the first way into the goal's polygon.
    const bool is_last = crossings_[row].polygon == goal_polygon_ &&
                         rules_.costs[mesh.polygons()[goal_polygon_].kind] == cheapest_;
    if (row != goal_row() && is_last) crossings_[goal_row()].previous = row;
    if (row == goal_row() || is_last) {
      trace_back(first, stretches);
      return true;
    }
    if (!std::exchange(crossings_[row].closed, true)) expand(row, Crossing(crossings_[row]));
  }
  return false;
}

}  // namespace skulk
