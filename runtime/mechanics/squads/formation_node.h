#pragma once

#include "runtime/mechanics/squads/squads.h"
#include "runtime/systems/nodes/ports.h"

namespace skulk::nodes {

struct KeepFormation : ActionType {
  KeepFormation()
      : ActionType({.tag = "KeepFormation",
                    .icon = "formation",
                    .sentence = "Follow[ {leader}] in a {shape}[, {spacing} apart]",
                    .help =
                        "Keeps the agent's place in its squad's formation behind a leader. Where walls "
                        "leave no room, as at a door, the squad falls into single file. It never succeeds, "
                        "and fails with no living leader."}) {
    needs_level = true;
    ending = Ending::failure;
  }

  enum class Shape : std::uint8_t { wedge, column, line, ring };

  prop::Place leader{this, "leader", {.help = "The agent to follow, if not the leader of its squad."}};
  prop::Choice<Shape> shape{this,
                            "shape",
                            {.default_value = "wedge",
                             .choices = {"wedge", "column", "line", "ring"},
                             .help = "A V behind the leader, single file, abreast, or all round it."}};
  prop::Number spacing{this,
                       "spacing",
                       {.default_value = "2",
                        .unit = "m",
                        .min = 0.5,
                        .max = 100,
                        .help = "The distance between neighbours."}};
  prop::Number pace{
      this,
      "pace",
      {.default_value = "1.5",
       .unit = "×",
       .min = 0.01,
       .max = 10,
       .help = "The most that it speeds up to catch up, as a multiple of the archetype's speed."}};

  struct Memory {
    float heading;  ///< The way that the leader last walked. The formation does not swing as it looks about.
    SKULK_FIELDS(heading)
  };

  [[nodiscard]] Status start(const Node& node) const override { return follow(node, true); }
  [[nodiscard]] Status resume(const Node& node) const override { return follow(node, false); }

 private:
  /// To the leader's left, and ahead of it, in spacings.
  static Vec2 offset_of(Shape shape, Index slot, Index slots) {
    const Index pair = slot / 2 + 1;
    const auto row = static_cast<float>(pair);
    const float side = slot % 2 == 0 ? -1 : 1;
    switch (shape) {
      case Shape::wedge: return Vec2(side, -1) * (0.7071F * row);
      case Shape::column: return {0, -static_cast<float>(slot + 1)};
      case Shape::line: return {side * row, 0};
      case Shape::ring: break;
    }
    const auto count = static_cast<float>(slots);
    return on_ground(direction_of(180 + 360 * static_cast<float>(slot) / count)) * std::max(1.0F, count / 6);
  }

  [[nodiscard]] Status follow(const Node& node, bool is_new) const {
    /// Seconds ahead of its place that it aims, or it would keep braking.
    constexpr float lead = 0.5F;
    const AgentContext& context = node.context;
    const Index first = node.has(leader) ? as_agent(context, node.value(leader)) : leader_of(context);
    if (first == context.self) return node.fail_because("It is itself the leader.");
    if (first == no_index || !context.identities[first].is_present())
      return node.fail_because("{}", node.has(leader) ? "Its leader is not a living agent."
                                                      : "No living member of its squad has a rank.");

    const Body& ahead = context.bodies[first];
    const Vec3 velocity(ahead.avoidance_state.velocity.x, 0, ahead.avoidance_state.velocity.y);
    const float speed = glm::length(velocity);
    float& heading = node.memory<Memory>().heading;
    if (is_new) heading = ahead.yaw;
    if (speed > 0.5F)
      heading = wrap_degrees(heading + std::clamp(wrap_degrees(yaw_of(velocity) - heading), -20.0F, 20.0F));

    Index slot = 0;
    Index slots = 1;
    for (const Index member : context.worker.spatial_index.members_of(context.archetype.traits.squad)) {
      slots += member != first && member != context.self ? 1 : 0;
      slot += member != first && member < context.self ? 1 : 0;
    }
    const Vec2 offset = offset_of(node[shape], slot, slots) * node[spacing];
    const Vec3 place =
        ahead.position + direction_of(heading + 90) * offset.x + direction_of(heading) * offset.y;
    Order order{
        .kind = OrderKind::walk, .goal = ahead.position, .within = 0.3F, .shortfall = Shortfall::gets_near};
    const NavRules rules = context.rules();
    const auto ground = context.navigation.locate(ahead.position, rules);
    const NavQuery::RayEnd reached = ground ? context.navigation.ray(*ground, place + velocity * lead, rules)
                                            : NavQuery::RayEnd{.blocked = true};
    float behind = 0;
    if (reached.blocked) {
      order.within = node[spacing] * (0.75F + 0.5F * static_cast<float>(slot));
      behind = glm::distance(context.body().position, ahead.position) - order.within;
    } else {
      order.goal = reached.position;
      behind = glm::distance(context.body().position, order.goal) - speed * lead;
    }
    const float top = context.archetype.speed * node[pace];
    order.rate = std::clamp(speed + 1.5F * behind, std::min(0.5F, top), top);
    steer(node, order, heading, behind);
    return Status::running;
  }

  static void steer(const Node& node, const Order& order, float heading, float behind) {
    const AgentContext& context = node.context;
    Locomotion& locomotion = context.locomotion;
    const bool is_walking = node.outcome() == Outcome::under_way && locomotion.order.walks();
    if (is_walking) {
      const bool has_drifted = glm::distance(order.goal, locomotion.order.goal) > 0.2F;
      const Vec3 goal = has_drifted ? order.goal : locomotion.order.goal;
      (locomotion.order = order).goal = goal;
      // It keeps to the old path until the new one has been searched.
      if (has_drifted) locomotion.wants_path_since = std::min(locomotion.wants_path_since, context.now);
    } else if (behind > 0.5F ||
               (behind > 0 && order.goal != locomotion.order.goal && locomotion.order.walks())) {
      node.give(order);
    } else {
      node.give({.kind = OrderKind::face, .yaw = heading, .rate = context.archetype.turn_rate});
    }
  }
};

}  // namespace skulk::nodes
