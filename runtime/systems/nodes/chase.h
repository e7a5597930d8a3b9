#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/nodes/ports.h"

namespace skulk::nodes {

struct Chase : ActionType {
  Chase()
      : ActionType(
            {.tag = "Chase",
             .icon = "chase",
             .sentence = "Chase[ {target}][, to within {within}][, at {pace} speed]",
             .help =
                 "Goes for its target, as near as the ground and its leash allow, and keeps apart from its "
                 "own kind by its archetype's separation. It never succeeds, and fails with no target."}) {
    needs_level = true;
    ending = Ending::failure;
  }

  prop::Place target{
      this,
      "target",
      {.help = "Whom to chase. Without one, it goes to where it senses or last sensed its own target."}};
  prop::Number within{
      this,
      "within",
      {.default_value = "1", .unit = "m", .min = 0, .max = 1000, .help = "How near it comes."}};
  prop::Number pace{this, "pace", pace_facts("1")};

  [[nodiscard]] Status start(const Node& node) const override { return resume(node); }

  [[nodiscard]] Status resume(const Node& node) const override {
    const AgentContext& context = node.context;
    const Percept* own = context.perception().target();
    if (node.outcome() == Outcome::failed) return Status::failure;
    if (!node.has(target) && own == nullptr) return node.fail_because("It has no target.");
    const Vec3 goal = node.has(target)      ? as_spot(context, node.value(target))
                      : own->is_sensed != 0 ? context.bodies[own->agent].position
                                            : own->last_known;
    // From afar, the path to where it was a moment ago starts the same way.
    const float drift_allowed = std::max(0.2F, 0.15F * glm::distance(goal, context.body().position));
    if (node.outcome() == Outcome::under_way &&
        glm::distance(goal, context.locomotion.order.goal) < drift_allowed)
      return Status::running;
    const Order order{.kind = OrderKind::seek,
                      .goal = goal,
                      .within = node[within],
                      .rate = context.archetype.speed * node[pace],
                      .shortfall = Shortfall::gets_near};
    if (node.outcome() != Outcome::under_way) node.give(order);
    if (node.outcome() != Outcome::under_way) return Status::running;
    // It keeps to the old path until the new one has been searched.
    context.locomotion.order = order;
    context.locomotion.wants_path_since = std::min(context.locomotion.wants_path_since, context.now);
    return Status::running;
  }
};

struct Facing : NodeType {
  Facing()
      : NodeType(
            NodeKind::decorator,
            {.tag = "Facing",
             .icon = "facing",
             .sentence = "Facing[ {target}]",
             .help = "Keeps the agent turned to a place while its child runs, whichever way it moves."}) {}

  prop::Place target{this, "target", {.help = "What to face, if not where it last knew its target to be."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const Percept* own = context.perception().target();
    context.locomotion.facing_owner = node.index();
    context.locomotion.facing = node.has(target) ? as_spot(context, node.value(target))
                                : own != nullptr ? own->last_known
                                                 : context.body().position;
    node.mark_running();
    const Status status = node.child(0).tick();
    if (status == Status::running) return status;
    let_go(node);
    return node.finish(status);
  }

  void halt(const Node& node) const override {
    let_go(node);
    NodeType::halt(node);
  }

 private:
  static void let_go(const Node& node) {
    if (node.context.locomotion.facing_owner == node.index()) node.context.locomotion.facing_owner = no_index;
  }
};

}  // namespace skulk::nodes
