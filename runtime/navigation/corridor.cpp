#include "runtime/navigation/corridor.h"

#include <algorithm>

namespace skulk {

namespace {

constexpr Index few_polygons_left = 8;
constexpr Vec2 wide_snap_reach{8, 4};

bool search(const Turn& turn) {
  NavQuery& navigation = turn.navigation;
  const Body& body = turn.body();
  const Order& order = turn.mover.order;
  NavRules rules = turn.rules();
  if (body.polygon == 0) return false;
  const auto goal = order.settles_for_less != 0 ? navigation.nearest(order.goal, rules, wide_snap_reach,
                                                                     navigation.mesh()[body.polygon].island)
                                                : navigation.nearest(order.goal, rules);
  if (!goal) return false;
  const NavPath* path = navigation.find_path({body.polygon, body.position}, *goal, rules);
  // Towards what its leash does not reach, it goes as far as it can and strains.
  if (path == nullptr && std::exchange(rules.tether, {}).radius < infinity)
    path = navigation.find_path({body.polygon, body.position}, *goal, rules);
  if (path == nullptr) return false;

  const NavStretch& first = path->stretches.front();
  Corridor& corridor = turn.mover.corridor = {.link = first.link};
  corridor.count = std::min(size_of(first.polygons), size_of(corridor.polygons));
  std::copy_n(first.polygons.begin(), corridor.count, corridor.polygons.begin());
  corridor.is_whole = corridor.count == first.polygons.size() ? 1 : 0;
  corridor.end = corridor.is_whole != 0 ? first.corners.back().position
                                        : navigation.mesh()[corridor.polygons.back()].centre;
  return true;
}

void drop_first(Corridor& corridor, Index count) {
  PolyRef* const end = corridor.polygons.data() + corridor.count;
  std::fill(std::shift_left(corridor.polygons.data(), end, count), end, 0);
  corridor.count -= count;
}

/// False if the body has strayed further than a polygon next to the corridor.
bool start_at_body(const Turn& turn) {
  constexpr Index rejoin_within = 4;
  Corridor& corridor = turn.mover.corridor;
  const PolyRef here = turn.body().polygon;
  const auto polygons = std::span(corridor.polygons).first(corridor.count);
  if (const auto found = std::ranges::find(polygons, here); found != polygons.end()) {
    drop_first(corridor, static_cast<Index>(found - polygons.begin()));
    return true;
  }
  const NavMesh& mesh = turn.navigation.mesh();
  for (Index at = std::min(corridor.count, rejoin_within); here != 0 && at-- > 0;) {
    const bool has_room = at > 0 || corridor.count < corridor.polygons.size();
    if (!has_room || std::ranges::count(mesh.portals_of(mesh[here]), mesh.index_of(polygons[at]),
                                        &NavMesh::Portal::to) == 0)
      continue;
    drop_first(corridor, at);
    std::shift_right(corridor.polygons.begin(), corridor.polygons.begin() + ++corridor.count, 1);
    corridor.polygons[0] = here;
    return true;
  }
  return false;
}

bool is_barred(const Turn& turn) {
  const Traffic traffic = turn.worker.surroundings.traffic_for(turn.archetype);
  const Corridor& corridor = turn.mover.corridor;
  const NavMesh& mesh = turn.navigation.mesh();
  for (Index at = 1; at < corridor.count && !traffic.gates.empty(); ++at) {
    if (traffic.toll(mesh.index_of(corridor.polygons[at - 1]), mesh.index_of(corridor.polygons[at])) ==
        infinity)
      return true;
  }
  return false;
}

}  // namespace

void share_out_searches(State& state) {
  std::vector<std::pair<Step, Index>> waiting;
  for (Index agent = 0; agent < state.movers.size(); ++agent) {
    Mover& mover = state.movers[agent];
    if (!mover.is_walking()) mover.wants_path_since = never;
    if (mover.is_walking() && mover.corridor.count == 0)
      mover.wants_path_since = std::min(mover.wants_path_since, state.step);
    mover.may_search = 0;
    if (mover.wants_path_since != never) waiting.emplace_back(mover.wants_path_since, agent);
  }
  if (waiting.size() > searches_per_step) {
    std::ranges::nth_element(waiting, waiting.begin() + searches_per_step);
    waiting.resize(searches_per_step);
  }
  for (const auto& [since, agent] : waiting) state.movers[agent].may_search = 1;
}

Plan keep_corridor_current(const Turn& turn) {
  Mover& mover = turn.mover;
  if (mover.may_search != 0) {
    mover.wants_path_since = never;
    return search(turn) ? Plan::ready : Plan::impossible;
  }
  if (!start_at_body(turn) || (turn.is_its_turn() && is_barred(turn))) mover.corridor = {};
  if (mover.corridor.is_whole == 0 && mover.corridor.count <= few_polygons_left)
    mover.wants_path_since = std::min(mover.wants_path_since, turn.now);
  return mover.corridor.count > 0 ? Plan::ready : Plan::awaited;
}

void open_doors_ahead(const Turn& turn) {
  constexpr float arms_reach = 0.5F;
  constexpr Index polygons_ahead = 5;
  const Traffic traffic = turn.worker.surroundings.traffic_for(turn.archetype);
  const Corridor& corridor = turn.mover.corridor;
  const Vec3 here = turn.body().position;
  for (Index at = 1; at < std::min(corridor.count, polygons_ahead) && !traffic.gates.empty(); ++at) {
    const Index gate = traffic.gate_on(turn.navigation.mesh().index_of(corridor.polygons[at]));
    if (gate != no_index && traffic.tolls[gate] > 0 && traffic.tolls[gate] < infinity &&
        ground_distance(here, turn.navigation.on_polygon(corridor.polygons[at], here)) < arms_reach)
      return turn.request(ask::PushOpen{gate});
  }
}

std::vector<Vec3> planned_path(const NavQuery& navigation, const Body& body, const Corridor& corridor) {
  if (corridor.count == 0) return {};
  std::vector<Vec3> corners(corridor.count + 2);
  corners.resize(
      navigation.corners(body.position, corridor.end, {corridor.polygons.data(), corridor.count}, corners));
  return corners;
}

}  // namespace skulk
