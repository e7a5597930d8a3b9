#pragma once

#include "runtime/mechanics/searching/searching.h"
#include "runtime/systems/nodes/ports.h"
#include "runtime/systems/senses/sight.h"

namespace skulk::nodes {

struct SearchArea : ActionType {
  SearchArea()
      : ActionType({.tag = "SearchArea",
                    .icon = "search",
                    .sentence = "Search within {radius}[ of {around}]",
                    .help = "Looks at every place that a lost target could have walked to. The members of a "
                            "squad share the places out, and none goes where another has looked. It succeeds "
                            "when all have been seen, and fails with nowhere to start."}) {
    needs_level = true;
  }

  prop::Place around{this, "around", {.help = "Where to start, if not where it last knew its target to be."}};
  prop::Number radius{this,
                      "radius",
                      {.default_value = "15",
                       .unit = "m",
                       .min = 1,
                       .max = 100,
                       .help = "How far the target could have walked."}};
  prop::Number sees{
      this,
      "sees",
      {.default_value = "6",
       .unit = "m",
       .min = 0,
       .max = 100,
       .help = "A place counts as searched once it is in front of the agent, in view, and this near."}};
  prop::Number pace{this, "pace", pace_facts("1")};

  struct Memory {
    Vec3 origin;  ///< Of its search, once it has joined one.
    Step asked;   ///< The step after its latest request, from which the state shows that.
    SKULK_FIELDS(origin, asked)
  };

  [[nodiscard]] Status start(const Node& node) const override {
    const std::optional<Vec3> place = place_or_target(node, around);
    if (!place) return node.fail_because("It has no target, and so nowhere to start.");
    node.memory<Memory>().origin = *place;
    return node.context.faulted() ? Status::failure : resume(node);
  }

  [[nodiscard]] Status resume(const Node& node) const override {
    const AgentContext& context = node.context;
    auto& memory = node.memory<Memory>();
    if (std::exchange(memory.asked, context.now + 1) > context.now) return Status::running;
    const Index index =
        search_near(context.world(), context.archetype.traits.squad, memory.origin, node[radius] / 3);
    if (index == no_index) return begin(node, memory.origin);
    const SquadSearch& search = squad_searches.in(context.world())[index];
    memory.origin = search.origin;

    Index own = no_index;
    Index best = no_index;
    float least = infinity;
    bool is_any_left = false;
    for (Index at = 0; at < search.spots.size(); ++at) {
      const SearchSpot& spot = search.spots[at];
      if (spot.is_cleared != 0) continue;
      const bool is_own = spot.holder(context.now) == context.self;
      if (has_seen(node, spot, is_own)) {
        context.at_commit(
            [index, at](State& state) { squad_searches.edit(state)[index].spots[at].is_cleared = 1; });
        continue;
      }
      is_any_left = true;
      if (is_own) own = at;
    }
    if (!is_any_left) return Status::success;
    const std::vector<Vec3> others = own == no_index ? goals_of_others(context, search) : std::vector<Vec3>();
    for (Index at = 0; at < search.spots.size() && own == no_index; ++at) {
      const SearchSpot& spot = search.spots[at];
      if (spot.is_cleared != 0 || spot.holder(context.now) != no_index) continue;
      if (const float cost = cost_of(node, spot, others); cost < least)
        std::tie(least, best) = std::pair(cost, at);
    }
    go_to(node, index, own != no_index ? own : best);
    return Status::running;
  }

 private:
  [[nodiscard]] Status begin(const Node& node, Vec3 origin) const {
    constexpr Operations usual_cost = 1500;
    const AgentContext& context = node.context;
    if (!context.may_search(usual_cost)) return Status::running;
    const std::vector<SearchSpot> spots = spots_within_walk(context, origin, node[radius]);
    if (spots.empty())
      return node.fail_because("There is no ground that it may walk on at {}.", format_vector(origin));
    const Index self = context.self;
    context.at_commit(
        [self, origin, squad = context.archetype.traits.squad, reach = node[radius] / 3](State& state) {
          if (search_near(state, squad, origin, reach) == no_index)
            squad_searches.edit(state).push_back({squad, origin, state.step, state.step, self});
        });
    for (const SearchSpot& spot : spots) {
      context.at_commit([self, spot](State& state) {
        SquadSearch& latest = squad_searches.edit(state).back();
        if (latest.founder == self && latest.began == state.step) latest.spots.push_back(spot);
      });
    }
    return Status::running;
  }

  /// Its own place also counts once its walk there is over, for better or worse.
  [[nodiscard]] bool has_seen(const Node& node, const SearchSpot& spot, bool is_own) const {
    constexpr float in_front = 70;
    /// Where one who crouches would show.
    constexpr float hiding_height = 0.6F;
    const AgentContext& context = node.context;
    if (is_own && context.locomotion.order.goal == spot.position &&
        (node.outcome() == Outcome::arrived || node.outcome() == Outcome::failed))
      return true;
    if (glm::distance(spot.position, context.body().position) > node[sees] ||
        angle_off(context.body(), spot.position) > in_front)
      return false;
    context.spend(operations_for_a_ray);
    return can_see(context, context.eyes_of(context.self), spot.position + up * hiding_height);
  }

  static std::vector<Vec3> goals_of_others(const AgentContext& context, const SquadSearch& search) {
    std::vector<Vec3> goals;
    for (const SearchSpot& spot : search.spots) {
      if (const Index holder = spot.holder(context.now); holder != no_index && holder != context.self)
        goals.push_back(spot.position);
    }
    return goals;
  }

  /// Near itself, near where the target was lost, and away from what the others are about to see.
  [[nodiscard]] float cost_of(const Node& node, const SearchSpot& spot, std::span<const Vec3> others) const {
    const Vec3 way = spot.position - node.context.body().position;
    float cost = glm::length(way * Vec3(1, 4, 1)) + 0.5F * spot.walk;
    const float apart = 1.5F * node[sees];
    for (const Vec3 other : others) cost += 3 * std::max(0.0F, apart - glm::distance(other, spot.position));
    return cost;
  }

  /// With no_index, it waits for the others to finish.
  void go_to(const Node& node, Index search, Index spot) const {
    const AgentContext& context = node.context;
    context.at_commit([search, spot, self = context.self](State& state) {
      SquadSearch& own = squad_searches.edit(state)[search];
      own.attended = state.step;
      if (spot == no_index ||
          (own.spots[spot].holder(state.step) != no_index && own.spots[spot].searcher != self))
        return;
      own.spots[spot].searcher = self;
      own.spots[spot].held_until = state.step + steps_per_second / 2;
    });
    if (spot == no_index) return node.take_back_order();
    const Vec3 goal = squad_searches.in(context.world())[search].spots[spot].position;
    if (node.outcome() != Outcome::under_way || context.locomotion.order.goal != goal)
      node.give({.kind = OrderKind::walk,
                 .goal = goal,
                 .within = 0.8F,
                 .rate = context.archetype.speed * node[pace]});
  }
};

}  // namespace skulk::nodes
