#pragma once

#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/nodes/ports.h"

namespace skulk::nodes {

struct MoveTo : ActionType {
  MoveTo()
      : ActionType({.tag = "MoveTo",
                    .icon = "move-to",
                    .sentence = "Move to {target}[, within {within}][, at {pace} speed]",
                    .help = "Walks to a place, and follows it if it moves. Fails if no path leads there."}) {
    needs_level = true;
  }

  prop::Place target{
      this,
      "target",
      {.required = true, .help = "An object's id, three coordinates, or a {key} that holds either."}};
  prop::Number within{
      this,
      "within",
      {.default_value = "0.2", .unit = "m", .min = 0, .max = 1000, .help = "How near counts as there."}};
  prop::Number pace{this, "pace", pace_facts("1")};

  prop::Flag near_enough{
      this,
      "near_enough",
      {.default_value = "false", .help = "If no path leads there, it goes as near as it can."}};

  [[nodiscard]] Status start(const Node& node) const override {
    return walk(node, as_position(node.context, node.value(target)));
  }

  [[nodiscard]] Status resume(const Node& node) const override {
    constexpr float drift_worth_replanning = 0.25F;
    const Vec3 goal = as_position(node.context, node.value(target));
    const Outcome outcome = node.outcome();
    if (outcome == Outcome::failed) return Status::failure;
    if (outcome == Outcome::arrived) return Status::success;
    const bool current = outcome == Outcome::under_way &&
                         glm::distance(goal, node.context.locomotion.order.goal) < drift_worth_replanning;
    return current ? Status::running : walk(node, goal);
  }

 private:
  [[nodiscard]] Status walk(const Node& node, Vec3 goal) const {
    node.give({.kind = OrderKind::walk,
               .goal = goal,
               .within = node[within],
               .rate = node.context.archetype.speed * node[pace],
               .shortfall = node[near_enough] ? Shortfall::gets_near : Shortfall::fails});
    return Status::running;
  }
};

}  // namespace skulk::nodes
