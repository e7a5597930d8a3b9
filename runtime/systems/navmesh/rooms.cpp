#include "runtime/systems/navmesh/rooms.h"

#include <algorithm>

#include "core/base/disjoint_sets.h"

namespace skulk {

Rooms::Rooms(const NavMesh& mesh, std::span<const Index> gates) {
  const std::span<const NavMesh::Polygon> polygons = mesh.polygons();
  const Traffic traffic{gates};
  DisjointSets sets(polygons.size());
  for (Index from = 0; from < polygons.size(); ++from) {
    for (const NavMesh::Portal& portal : mesh.portals_of(polygons[from])) {
      if (polygons[from].kind == polygons[portal.to].kind &&
          traffic.gate_on(from) == traffic.gate_on(portal.to))
        sets.join(from, portal.to);
    }
  }
  Index rooms = 0;
  for (Index polygon = 0; polygon < polygons.size(); ++polygon)
    rooms_.push_back(sets.leader_of(polygon) == polygon ? rooms++ : rooms_[sets.leader_of(polygon)]);
  exits_.resize(rooms);
  entrances_.resize(rooms);
  floors_.resize(rooms);
  for (Index from = 0; from < polygons.size(); ++from) {
    auto& floor = floors_[rooms_[from]];
    floor.emplace_back((floor.empty() ? 0 : floor.back().first) + polygons[from].area, from);
    const auto add = [&](Index to, Index link) {
      if (rooms_[from] != rooms_[to]) exits_[rooms_[from]].push_back({from, to, link});
    };
    for (const NavMesh::Portal& portal : mesh.portals_of(polygons[from])) add(portal.to, no_index);
    for (Index link = polygons[from].first_link; link < polygons[from].first_link + polygons[from].link_count;
         ++link)
      add(mesh.index_of(mesh.links()[link].to.polygon), link);
  }
  for (std::vector<Doorway>& exits : exits_) {
    const auto way_of = [&](const Doorway& doorway) { return std::pair(rooms_[doorway.to], doorway.link); };
    std::ranges::stable_sort(exits, {}, way_of);
    exits.erase(std::ranges::unique(exits, {}, way_of).begin(), exits.end());
    for (const Doorway& doorway : exits) entrances_[rooms_[doorway.to]].push_back(doorway);
  }
}

Index Rooms::polygon_at(Index room, double area) const {
  return std::lower_bound(floors_[room].begin(), floors_[room].end() - 1, std::pair(area, Index{0}))->second;
}

void RoomSearch::begin(const NavMesh& mesh, const Rooms& rooms, const NavRules& rules) {
  mesh_ = &mesh;
  rooms_ = &rooms;
  rules_ = rules;
  rules_.tether = {};
  marks_.resize(rooms.count());
  search_ += 2;
}

void RoomSearch::start_at(PolyRef polygon, Side side) {
  const Index room = rooms_->room_of(mesh_->index_of(polygon));
  found_.at(side).assign(1, room);
  done_.at(side) = 0;
  marks_[room] = search_ + side;
}

bool RoomSearch::widen(Side side) {
  const Index room = found_.at(side)[done_.at(side)++];
  for (const auto& [from, to, link] : side == ahead ? rooms_->exits_of(room) : rooms_->entrances_of(room)) {
    ++operations_;
    const Index next = rooms_->room_of(side == ahead ? to : from);
    if (marks_[next] == search_ + side) continue;
    const bool is_open = link != no_index ? mesh_->is_open(link, rules_)
                                          : rules_.allows(mesh_->polygons()[to].kind) &&
                                                rules_.traffic.traversal_cost(from, to) < infinity;
    if (!is_open) continue;
    if (std::exchange(marks_[next], search_ + side) >= search_) return true;
    found_.at(side).push_back(next);
  }
  return false;
}

bool RoomSearch::joins(const NavMesh& mesh, const Rooms& rooms, PolyRef start, PolyRef goal,
                       const NavRules& rules) {
  if (rooms.room_of(mesh.index_of(goal)) == rooms.room_of(mesh.index_of(start))) return true;
  if (mesh[start].island != mesh[goal].island) return false;
  begin(mesh, rooms, rules.leaving(mesh[start].kind));
  start_at(start, ahead);
  start_at(goal, back);
  while (done_[ahead] < found_[ahead].size() && done_[back] < found_[back].size()) {
    if (widen(done_[back] <= done_[ahead] ? back : ahead)) return true;
  }
  return false;
}

std::span<const Index> RoomSearch::explore(const NavMesh& mesh, const Rooms& rooms, PolyRef polygon,
                                           const NavRules& rules, Side side) {
  begin(mesh, rooms, rules);
  start_at(polygon, side);
  while (done_.at(side) < found_.at(side).size()) widen(side);
  return found_.at(side);
}

}  // namespace skulk
