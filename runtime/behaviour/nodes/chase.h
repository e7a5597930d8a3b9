#pragma once

#include "runtime/behaviour/function_parts.h"
#include "runtime/behaviour/node.h"

namespace skulk::nodes {

struct Chase : ActionType {
  Chase()
      : ActionType(
            {.tag = "Chase",
             .icon = "chase",
             .sentence = "Chase[ {target}][, to within {within}][, at {pace} speed]",
             .help =
                 "Goes for its target, as near as the ground and its leash allow, and keeps apart from its "
                 "own kind by its archetype's separation. It never succeeds, and fails with no way to go."}) {
    needs_level = true;
    ending = Ending::failure;
  }

  prop::Place target{
      this,
      "target",
      {.help = "Whom to chase. Without one, it goes to where it senses or last sensed its own target."}};
  prop::Number within{
      this, "within", {.fallback = "1", .unit = "m", .min = 0, .max = 1000, .help = "How near it comes."}};
  prop::Number pace{
      this,
      "pace",
      {.fallback = "1", .unit = "×", .min = 0.01, .max = 10, .help = "A multiple of the archetype's speed."}};

  [[nodiscard]] Status start(const Node& node) const override { return resume(node); }

  [[nodiscard]] Status resume(const Node& node) const override {
    const Turn& turn = node.turn;
    const Percept* own = turn.perception().target();
    if (node.outcome() == Outcome::failed || (!node.has(target) && own == nullptr)) return Status::failure;
    const Vec3 goal = node.has(target)      ? as_spot(turn, node.value(target))
                      : own->is_sensed != 0 ? turn.bodies[own->agent].position
                                            : own->last_known;
    // From afar, the path to where it was a moment ago starts the same way.
    const float drift_allowed = std::max(0.2F, 0.15F * glm::distance(goal, turn.body().position));
    if (node.outcome() == Outcome::under_way && glm::distance(goal, turn.mover.order.goal) < drift_allowed)
      return Status::running;
    const Order order{.kind = OrderKind::seek,
                      .goal = goal,
                      .within = node[within],
                      .rate = turn.archetype.speed * node[pace],
                      .settles_for_less = 1};
    if (node.outcome() != Outcome::under_way) node.give(order);
    if (node.outcome() != Outcome::under_way) return Status::running;
    // It keeps to the old path until the new one has been searched.
    turn.mover.order = order;
    turn.mover.wants_path_since = std::min(turn.mover.wants_path_since, turn.now);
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
    const Turn& turn = node.turn;
    const Percept* own = turn.perception().target();
    turn.mover.facing_owner = node.index();
    turn.mover.facing = node.has(target) ? as_spot(turn, node.value(target))
                        : own != nullptr ? own->last_known
                                         : turn.body().position;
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
    if (node.turn.mover.facing_owner == node.index()) node.turn.mover.facing_owner = no_index;
  }
};

}  // namespace skulk::nodes
