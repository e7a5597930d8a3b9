#pragma once

#include "runtime/mechanics/cover/cover.h"
#include "runtime/systems/gameplay/cover_tests.h"
#include "runtime/systems/gameplay/spatial_query.h"
#include "runtime/systems/nodes/ports.h"

namespace skulk::nodes {

struct TakeCover : NodeType {
  TakeCover()
      : NodeType(NodeKind::decorator,
                 {.tag = "TakeCover",
                  .icon = "cover",
                  .sentence = "Take cover[ from {threat}][ at {spot}][, within {within}]",
                  .help = "Reserves the nearest free cover point that shields it from a threat, walks there, "
                          "crouches if the cover is low, and runs its child. It fails if there is none, or "
                          "once it is flanked."}) {
    needs_level = true;
  }

  prop::Place threat{
      this, "threat", {.help = "What to hide from, if not where it last knew its target to be."}};
  prop::Place spot{
      this,
      "spot",
      {.help = "The cover point to use, as FindSpot gives it. Without one, it chooses for itself."}};
  prop::Number within{this,
                      "within",
                      {.default_value = "15",
                       .unit = "m",
                       .min = 0,
                       .max = 100,
                       .help = "The longest walk to cover that it chooses itself."}};
  prop::Number keep_away{this,
                         "keep_away",
                         {.default_value = "3",
                          .unit = "m",
                          .min = 0,
                          .max = 1000,
                          .help = "Cover is no use once the threat is nearer to it than this."}};
  prop::Flag to_fire{
      this,
      "to_fire",
      {.default_value = "true",
       .help = "Whether it needs cover from which it can peek at the threat. Turn it off just to hide."}};
  prop::Number pace{this, "pace", pace_facts("1")};

  struct Memory {
    std::uint32_t has_chosen;
    std::uint32_t has_arrived;
    Step asked;  ///< The state shows its reservation only from the step after this.
    Vec3 place;
    SKULK_FIELDS(has_chosen, has_arrived, asked, place)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    node.mark_running();
    const Status status = advance(node, node.memory<Memory>());
    if (status != Status::running) halt(node);
    return status;
  }

  void halt(const Node& node) const override {
    const Memory memory = node.memory<Memory>();
    NodeType::halt(node);
    if (memory.has_arrived != 0) node.context.gait().wants_to_crouch = 0;
    if (memory.has_chosen != 0)
      node.context.at_commit([agent = node.context.self](State& state) { release_cover(state, agent); });
  }

 private:
  [[nodiscard]] Status advance(const Node& node, Memory& memory) const {
    const AgentContext& context = node.context;
    const std::optional<Vec3> foe = place_or_target(node, threat);
    if (!foe) return node.fail_because("It has no target to take cover from.");
    if (context.faulted() || !context.identity().has_body()) return Status::failure;
    if (memory.has_chosen != 0 && memory.asked == context.now) return Status::running;
    const CoverReservation* own = reservation_of(context.world(), context.self);
    // It also chooses anew if another agent got there first.
    if (memory.has_chosen == 0 || own == nullptr || own->point.position != memory.place)
      return begin(node, memory, *foe);

    if (glm::distance(own->point.position, *foe) < node[keep_away])
      return node.fail_because("The threat has come within {:g} m of its cover.", node[keep_away]);
    if (!shields(context, own->point, *foe))
      return node.fail_because("It is flanked: its cover no longer hides it from the threat.");
    reserve(context, own->point, *foe);
    if (memory.has_arrived == 0 && node.outcome() != Outcome::arrived) {
      if (node.outcome() == Outcome::replaced) walk(node, memory.place);
      return node.outcome() == Outcome::failed ? Status::failure : Status::running;
    }
    memory.has_arrived = 1;
    const Status status = node.child(0).tick();
    // A Peek, or any other child that moves it, owns the order meanwhile.
    if (status == Status::running &&
        (context.locomotion.owner == no_index || context.locomotion.owner == node.index()))
      hide(node, own->point, *foe);
    return status;
  }

  [[nodiscard]] Status begin(const Node& node, Memory& memory, Vec3 foe) const {
    constexpr Operations usual_cost = 400;
    const AgentContext& context = node.context;
    if (!context.may_search(usual_cost)) return Status::running;
    const CoverPoint* chosen = choose(node, foe);
    if (chosen == nullptr) return Status::failure;
    node.reset_children();
    if (memory.has_arrived != 0) context.gait().wants_to_crouch = 0;
    memory = {1, 0, context.now, chosen->position};
    reserve(context, *chosen, foe);
    walk(node, chosen->position);
    return Status::running;
  }

  /// What a point can be ruled out for, in the order of the tests.
  enum class Flaw : std::uint8_t { too_near, exposed, taken, no_line, too_far, none };

  [[nodiscard]] Flaw flaw_of(const Node& node, const CoverPoint& point, Vec3 foe) const {
    const AgentContext& context = node.context;
    if (glm::distance(point.position, foe) < node[keep_away]) return Flaw::too_near;
    if (!shields(context, point, foe)) return Flaw::exposed;
    context.spend(cover_reservations.in(context.world()).size() / 64);
    if (cover_holder(context.world(), point.position, context.self) != no_index) return Flaw::taken;
    return node[to_fire] && !firing_position(context, point, foe) ? Flaw::no_line : Flaw::none;
  }

  /// The point with the shortest walk. Null, with a remark, if none will do.
  [[nodiscard]] const CoverPoint* choose(const Node& node, Vec3 foe) const {
    constexpr int most_paths = 6;
    const AgentContext& context = node.context;
    const std::span<const CoverPoint> all = context.navigation.mesh().cover();
    const Vec3 here = context.body().position;
    const Vec3 centre = node.has(spot) ? as_spot(context, node.value(spot)) : here;
    const float radius = node.has(spot) ? 0.5F : node[within];
    std::vector<std::pair<float, Index>> near;
    for (const Index point : cover_near(context, centre, radius))
      near.emplace_back(glm::distance(all[point].position, centre), point);
    std::ranges::sort(near);

    const CoverPoint* best = nullptr;
    float shortest = node.has(spot) ? infinity : radius;
    Flaw latest = Flaw::too_near;
    int paths = 0;
    for (const auto& [distance, point] : near) {
      if (distance >= shortest || paths == most_paths) break;
      const Flaw flaw = flaw_of(node, all[point], foe);
      latest = std::max(latest, std::min(flaw, Flaw::too_far));
      if (flaw != Flaw::none) continue;
      ++paths;
      if (const float walk = walking_distance(context, here, all[point].position); walk < shortest)
        std::tie(shortest, best) = std::pair(walk, &all[point]);
    }
    constexpr std::array reasons{"All are nearer to the threat than keep_away.",
                                 "None hides it from the threat.", "Those that would hide it are taken.",
                                 "None that is free and would hide it has a line of fire.",
                                 "The nearest that would do are out of reach, or too long a walk."};
    if (near.empty())
      node.remark("There is no cover point within {:g} m{}.", radius, node.has(spot) ? " of its spot" : "");
    if (!near.empty() && best == nullptr)
      node.remark("There are {} cover points within {:g} m. {}{}", near.size(), radius,
                  reasons.at(static_cast<std::size_t>(latest)),
                  latest == Flaw::exposed ? crouch_hint(context) : "");
    return best;
  }

  static void reserve(const AgentContext& context, const CoverPoint& point, Vec3 foe) {
    context.at_commit([wanted = CoverReservation{context.self, point, foe, context.now + steps_per_second}](
                          State& state) { reserve_cover(state, wanted); });
  }

  void walk(const Node& node, Vec3 place) const {
    node.give({.kind = OrderKind::walk,
               .goal = place,
               .within = 0.1F,
               .rate = node.context.archetype.speed * node[pace]});
  }

  void hide(const Node& node, const CoverPoint& point, Vec3 foe) const {
    constexpr float in_place_within = 0.25F;
    const AgentContext& context = node.context;
    context.gait().wants_to_crouch = point.is_high == 0 ? 1 : 0;
    if (context.locomotion.is_walking()) return;
    if (ground_distance(context.body().position, point.position) > in_place_within)
      return walk(node, point.position);
    node.give(
        {.kind = OrderKind::face, .yaw = yaw_of(foe - point.position), .rate = context.archetype.turn_rate});
  }
};

struct Peek : NodeType {
  Peek()
      : NodeType(NodeKind::decorator,
                 {.tag = "Peek",
                  .icon = "eye",
                  .sentence = "Peek out",
                  .help = "Under a TakeCover, stands up or steps to the side that has a line to the threat, "
                          "and runs its "
                          "child. The agent then goes back into cover. It fails if no side has a line."}) {
    needs_level = true;
  }

  struct Memory {
    std::uint32_t is_out;
    SKULK_FIELDS(is_out)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    const Status status = advance(node, node.memory<Memory>());
    if (status != Status::running) halt(node);
    return status;
  }

 private:
  static Status advance(const Node& node, Memory& memory) {
    const AgentContext& context = node.context;
    const CoverReservation* own = reservation_of(context.world(), context.self);
    if (own == nullptr) return node.fail_because("It is not in cover; put this under a TakeCover.");
    if (node.status() != Status::running) {
      const std::optional<Vec3> place = firing_position(context, own->point, own->threat);
      if (!place) return node.fail_because("No side of its cover has a line to the threat.");
      node.mark_running();
      context.gait().wants_to_crouch = 0;
      node.give({.kind = OrderKind::walk,
                 .goal = *place,
                 .within = 0.1F,
                 .rate = context.archetype.speed,
                 .shortfall = Shortfall::gets_near});
      return Status::running;
    }
    if (memory.is_out == 0 && node.outcome() == Outcome::under_way) return Status::running;
    if (memory.is_out == 0 && node.outcome() != Outcome::arrived) return Status::failure;
    const bool has_just_come_out = std::exchange(memory.is_out, 1) == 0;
    const Status status = node.child(0).tick();
    if (context.locomotion.owner == no_index ||
        (has_just_come_out && context.locomotion.owner == node.index()))
      node.give({.kind = OrderKind::face,
                 .yaw = yaw_of(own->threat - context.body().position),
                 .rate = context.archetype.turn_rate});
    return status;
  }
};

}  // namespace skulk::nodes
