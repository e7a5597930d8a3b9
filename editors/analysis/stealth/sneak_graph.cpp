#include "editors/analysis/stealth/sneak_graph.h"

namespace skulk {

namespace {

void connect_neighbours(SneakGraph& graph, const NavQuery& navigation, const NavRules& rules, float reach) {
  constexpr float same_floor = 0.6F;
  const std::vector<NavPoint>& spots = graph.spots;
  std::map<std::pair<int, int>, std::vector<Index>> buckets;
  const auto bucket_of = [&](Index spot) {
    return glm::ivec2(glm::floor(on_ground(spots[spot].position) / reach));
  };
  for (Index spot = 0; spot < spots.size(); ++spot)
    buckets[{bucket_of(spot).x, bucket_of(spot).y}].push_back(spot);

  graph.moves.resize(spots.size());
  for (Index from = 0; from < spots.size(); ++from) {
    std::vector<SneakGraph::Move>& moves = graph.moves[from];
    for (int around = 0; around < 9; ++around) {
      const auto bucket =
          buckets.find({bucket_of(from).x + around % 3 - 1, bucket_of(from).y + around / 3 - 1});
      for (const Index to : bucket == buckets.end() ? std::span<const Index>() : bucket->second) {
        const float length = ground_distance(spots[from].position, spots[to].position);
        if (to == from || length > reach ||
            std::abs(spots[to].position.y - spots[from].position.y) > reach + same_floor)
          continue;
        const NavQuery::RayEnd end = navigation.ray(spots[from], spots[to].position, rules);
        if (!end.blocked && std::abs(end.position.y - spots[to].position.y) < same_floor)
          moves.push_back({to, to, length});
      }
    }
    for (SneakGraph::Move& move : moves) {
      const Vec3 middle = (spots[from].position + spots[move.to].position) / 2.0F;
      move.midway = std::ranges::min_element(moves, {}, [&](const SneakGraph::Move& each) {
                      return glm::distance(spots[each.to].position, middle);
                    })->to;
    }
  }
}

/// `ends` is the first of the two spots at the link's ends. `metres` could be walked in the time that it
/// takes.
void connect_link(SneakGraph& graph, const NavMesh::Link& link, Index ends, float metres, float reach) {
  const int ticks = std::max(1, static_cast<int>(std::ceil(metres / reach)));
  Index last = ends;
  for (int tick = 1; tick <= ticks; ++tick) {
    const Index next = tick == ticks ? ends + 1 : size_of(graph.spots);
    if (tick < ticks) {
      graph.spots.push_back({link.to.polygon, link.at(static_cast<float>(tick) / static_cast<float>(ticks))});
      graph.moves.emplace_back();
    }
    graph.moves[std::exchange(last, next)].push_back({next, next, reach});
  }
}

}  // namespace

SneakGraph SneakGraph::of(const NavQuery& navigation, const NavRules& rules, NavPoint from, NavPoint to,
                          float least_cell, float speed) {
  // Time is left over for turning and speeding up.
  constexpr float share_of_speed = 0.85F;
  // Far enough for moves in sixteen directions, and at most for twice that many.
  constexpr float least_cells = 2.25F;
  constexpr float most_cells = 3.2F;
  const NavMesh& mesh = navigation.mesh();
  const GroundSpots ground = GroundSpots::of(navigation, rules, from.position, least_cell);
  const float per_frame = share_of_speed * speed * Watch::frame_steps * step_seconds;
  SneakGraph graph{
      ground.cell, static_cast<Step>(std::ceil(least_cells * ground.cell / per_frame)), {from, to}};
  const float reach =
      std::min(per_frame * static_cast<float>(graph.frames_per_tick), most_cells * ground.cell);

  const Index island = mesh[from.polygon].island;
  std::vector<Index> links;
  for (Index index = 0; index < mesh.links().size(); ++index) {
    const NavMesh::Link& link = mesh.links()[index];
    if (mesh[link.from.polygon].island != island || !mesh.is_open(index, rules)) continue;
    links.push_back(index);
    graph.spots.insert(graph.spots.end(), {link.from, link.to});
  }
  graph.spots.insert(graph.spots.end(), ground.spots.begin(), ground.spots.end());
  // The grid may miss a narrow way.
  for (const NavMesh::Polygon& polygon : mesh.polygons()) {
    for (const NavMesh::Portal& portal : mesh.portals_of(polygon)) {
      if (polygon.island == island && rules.allows(polygon.kind) && portal.to > mesh.index_of(polygon.ref) &&
          ground_distance(portal.left, portal.right) < 1.5F * ground.cell)
        graph.spots.push_back(
            {polygon.ref, navigation.on_polygon(polygon.ref, glm::mix((portal.left + portal.right) / 2.0F,
                                                                      polygon.centre, 0.05F))});
    }
  }
  graph.first_on_link = size_of(graph.spots);
  connect_neighbours(graph, navigation, rules, reach);
  for (Index at = 0; at < links.size(); ++at) {
    const NavMesh::Link& link = mesh.links()[links[at]];
    const float seconds = rules.traffic.links[links[at]].seconds;
    connect_link(graph, link, goal + 1 + 2 * at, seconds > 0 ? seconds * speed : link.length(), reach);
  }
  return graph;
}

}  // namespace skulk
