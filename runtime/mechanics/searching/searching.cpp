#include "runtime/mechanics/searching/searching.h"

#include "runtime/mechanics/searching/search_node.h"
#include "runtime/systems/behaviour/memory_type.h"
#include "runtime/systems/level/debug_draw.h"

namespace skulk {

namespace {

void drop_old_searches(State& state) {
  constexpr Step kept_for = 3 * steps_per_second;
  if (squad_searches.in(state).empty()) return;
  std::erase_if(squad_searches.edit(state),
                [&](const SquadSearch& search) { return search.attended + kept_for <= state.step; });
}

void draw_searches(const Definitions& /*level*/, const State& state, DebugDraw& canvas) {
  constexpr Colour open{0xf2b84b};
  for (const SquadSearch& search : squad_searches.in(state)) {
    for (const SearchSpot& spot : search.spots) {
      if (spot.is_cleared == 0) canvas.ring(spot.position, 0.25F, open, 0.1F, 0.8F);
      if (const Index searcher = spot.holder(state.step); searcher != no_index)
        canvas.line({state.bodies[searcher].position, spot.position}, open, 1);
    }
  }
}

}  // namespace

Index search_near(const State& state, Index squad, Vec3 place, float reach) {
  const std::vector<SquadSearch>& all = squad_searches.in(state);
  Index nearest = no_index;
  for (Index search = 0; search < all.size(); ++search) {
    const float distance = glm::distance(all[search].origin, place);
    if (all[search].squad == squad && distance <= reach)
      std::tie(nearest, reach) = std::pair(search, distance);
  }
  return nearest;
}

std::vector<SearchSpot> spots_within_walk(const AgentContext& context, Vec3 origin, float radius) {
  constexpr float storey = 3;
  constexpr int most_cells_out = 8;
  NavQuery& navigation = context.navigation;
  const NavRules rules = context.rules();
  const auto start = navigation.locate(origin, rules);
  if (!start) return {};
  const float spacing = std::max(2.5F, radius / most_cells_out);
  const int half = static_cast<int>(radius / spacing);
  const int storeys = std::min(2, static_cast<int>(radius / (2 * storey)));
  Flood& flood = navigation.flood_from(*start, rules);
  std::vector<SearchSpot> spots;
  for (int y = -storeys; y <= storeys; ++y) {
    for (int z = -half; z <= half; ++z) {
      for (int x = -half; x <= half; ++x) {
        const Vec3 offset = Vec3(x, y, z) * Vec3(spacing, storey, spacing);
        const auto ground = glm::length(offset) > radius ? std::nullopt
                                                         : navigation.nearest(start->position + offset, rules,
                                                                              {spacing / 2, storey / 2});
        // A polygon that only touches the cell belongs to another.
        if (!ground || glm::any(glm::greaterThan(glm::abs(ground->position - start->position - offset),
                                                 Vec3(spacing, storey, spacing) / 2.0F)))
          continue;
        // Ground that is costly counts for more than its length.
        if (flood.reach(*ground, 4 * radius) == Flood::Reach::reached &&
            flood.way_for(*ground).length <= radius)
          spots.push_back({ground->position, flood.way_for(*ground).length});
      }
    }
  }
  context.spend(flood.settled());
  return spots;
}

Mechanic searching_mechanic() {
  return {.state = {&squad_searches},
          .nodes = {make_node_type<nodes::SearchArea>},
          .pass_time = drop_old_searches,
          .restart = [](State& state) { squad_searches.edit(state).clear(); },
          .draw_for_designer = draw_searches};
}

}  // namespace skulk
