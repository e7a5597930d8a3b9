#include "runtime/systems/navigation/flow_field.h"

#include <algorithm>

#include "runtime/systems/navigation/corridor.h"
#include "runtime/systems/navmesh/path_search.h"

namespace skulk {

namespace {

NavPoint root_for(const NavMesh& mesh, NavPoint goal) {
  constexpr float lattice = 4;
  return {goal.polygon,
          {snap(goal.position.x, lattice), mesh[goal.polygon].centre.y, snap(goal.position.z, lattice)}};
}

}  // namespace

bool FlowField::serves(const NavMesh& mesh, NavPoint goal, const NavRules& rules) const {
  return mesh_ == &mesh && root_.polygon == goal.polygon && root_.position == root_for(mesh, goal).position &&
         costs_ == rules.costs &&
         (traffic_.links.empty() ||
          (traffic_.speed == rules.traffic.speed && traffic_.leap == rules.traffic.leap)) &&
         std::ranges::equal(traversal_costs_, rules.traffic.traversal_costs);
}

void FlowField::aim(const NavMesh& mesh, NavPoint goal, const NavRules& rules) {
  start_from(mesh, root_for(mesh, goal), rules);
}

void FlowField::flood(const NavMesh& mesh, NavPoint goal, const NavRules& rules, float most) {
  start_from(mesh, goal, rules);
  while (!open_.empty() && open_.front().first <= most) settle_cheapest();
}

void FlowField::settle_cheapest() {
  std::ranges::pop_heap(open_, std::greater());
  const Index passage = open_.back().second;
  open_.pop_back();
  if (!std::exchange(signposts_[passage].is_settled, true)) offer_entrances(sources_[passage], passage);
}

void FlowField::start_from(const NavMesh& mesh, NavPoint root, const NavRules& rules) {
  mesh_ = &mesh;
  root_ = root;
  costs_ = rules.costs;
  traversal_costs_.assign(rules.traffic.traversal_costs.begin(), rules.traffic.traversal_costs.end());
  traffic_ = rules.traffic;
  traffic_.traversal_costs = traversal_costs_;
  if (const std::size_t passages = mesh.portals().size() + mesh.links().size();
      ++aim_ == 0 || signposts_.size() != passages) {
    signposts_.assign(passages, {});
    sources_.resize(passages);
    open_.reserve(passages);
    aim_ = 1;
  }
  open_.clear();
  offer_entrances(mesh.index_of(root.polygon), no_index);
}

Vec3 FlowField::start_of(Index passage) const {
  if (is_link(passage)) return link_of(passage).from.position;
  return (mesh_->portals()[passage].left + mesh_->portals()[passage].right) / 2.0F;
}

FlowField::Bearing FlowField::bearing_through(Index passage, Vec3 place, float rate) const {
  if (passage == no_index) return {root_.position, 0, rate};
  if (is_link(passage)) return {start_of(passage), signposts_[passage].cost, rate};
  const Bearing& onward = signposts_[passage].bearing;
  const Vec3 crossing = best_crossing(mesh_->portals()[passage], place, onward.corner);
  const float detour = glm::distance(place, crossing) + glm::distance(crossing, onward.corner) -
                       glm::distance(place, onward.corner);
  return detour < 1e-3F && rate == onward.rate ? onward : Bearing{crossing, onward.cost_from(crossing), rate};
}

void FlowField::offer_entrances(Index polygon, Index next) {
  const float rate = costs_[mesh_->polygons()[polygon].kind];
  if (rate == infinity) return;
  for (const auto [passage, from] : mesh_->entrances_of(polygon)) {
    if (is_settled(passage)) continue;
    const Vec3 arrival = is_link(passage) ? link_of(passage).to.position : start_of(passage);
    Bearing bearing = bearing_through(next, arrival, rate);
    bearing.beyond += traffic_.traversal_cost(from, polygon);
    const float total =
        bearing.cost_from(arrival) +
        (is_link(passage) ? mesh_->cost_of_link(passage - size_of(mesh_->portals()), costs_, traffic_) : 0);
    Signpost& known = signposts_[passage];
    if (!(total < (known.aim == aim_ ? known.cost : infinity))) continue;
    known = {bearing, total, next, aim_};
    sources_[passage] = from;
    open_.emplace_back(total, passage);
    std::ranges::push_heap(open_, std::greater());
  }
}

template <class Visit>
void FlowField::for_each_exit(Index polygon, const Visit& visit) const {
  const NavMesh::Polygon& own = mesh_->polygons()[polygon];
  for (Index portal = own.first_portal; portal < own.first_portal + own.portal_count; ++portal) {
    const Index to = mesh_->portals()[portal].to;
    if (costs_[mesh_->polygons()[to].kind] < infinity && traffic_.traversal_cost(polygon, to) < infinity)
      visit(portal);
  }
  for (Index link = own.first_link; link < own.first_link + own.link_count; ++link) {
    if (mesh_->is_open(link, {.costs = costs_, .traffic = traffic_})) visit(size_of(mesh_->portals()) + link);
  }
}

Index FlowField::best_exit(NavPoint start) const {
  const Index polygon = mesh_->index_of(start.polygon);
  const auto kind = mesh_->polygons()[polygon].kind;
  const float rate = NavRules{costs_}.leaving(kind).costs[kind];
  Candidate best{infinity, no_index};
  for_each_exit(polygon, [&](Index passage) {
    const Index next = signposts_[passage].next;
    if (!is_settled(passage) || (next != no_index && !is_link(next) && mesh_->portals()[next].to == polygon))
      return;
    best =
        std::min(best, {bearing_through(passage, start.position, rate).cost_from(start.position), passage});
  });
  return best.second;
}

float FlowField::cost_from(NavPoint start) const {
  const Index exit = start.polygon == root_.polygon ? no_index : best_exit(start);
  if (exit == no_index && start.polygon != root_.polygon) return infinity;
  return bearing_through(exit, start.position, costs_[(*mesh_)[start.polygon].kind])
      .cost_from(start.position);
}

bool FlowField::reach(NavPoint start) {
  if (start.polygon == root_.polygon) return true;
  // All of its exits, so that a choice among them cannot depend on who has asked before.
  for_each_exit(mesh_->index_of(start.polygon), [&](Index exit) {
    while (!is_settled(exit) && !open_.empty()) settle_cheapest();
  });
  return best_exit(start) != no_index;
}

Corridor FlowField::lead(NavPoint start, Vec3 goal) const {
  Corridor corridor{.start = start.polygon, .is_whole = 1, .end = goal};
  const NavMesh::Polygon* polygon = &(*mesh_)[start.polygon];
  for (Index passage = start.polygon == root_.polygon ? no_index : best_exit(start); passage != no_index;
       passage = signposts_[passage].next) {
    if (is_link(passage)) {
      corridor.link = passage - size_of(mesh_->portals());
      corridor.end = link_of(passage).from.position;
      break;
    }
    if (!extend(corridor, *polygon, passage)) {
      corridor.is_whole = 0;
      corridor.end = polygon->centre;
      break;
    }
    polygon = &mesh_->polygons()[mesh_->portals()[passage].to];
  }
  return corridor;
}

}  // namespace skulk
