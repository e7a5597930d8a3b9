#pragma once

#include "runtime/behaviour/glance.h"
#include "runtime/behaviour/node.h"

namespace skulk::nodes {

struct LookAround : ActionType {
  LookAround()
      : ActionType({.tag = "LookAround",
                    .icon = "eye",
                    .sentence = "Look around[ for {seconds}]",
                    .help = "Stands and looks to one side, to the other, and ahead again."}) {
    needs_level = true;
  }

  prop::Number seconds{
      this,
      "seconds",
      {.fallback = "3", .unit = "s", .min = 0, .max = 86'400, .help = "How long all three looks take."}};
  prop::Number angle{
      this,
      "angle",
      {.fallback = "60", .unit = "°", .min = 0, .max = 89, .help = "How far it turns to each side."}};

  using Memory = Glance;

  [[nodiscard]] Status start(const Node& node) const override {
    const Turn& turn = node.turn;
    const float side = turn.mind.random.unit() < 0.5F ? -1 : 1;
    node.memory<Memory>() = {turn.now, steps_in(node[seconds]), turn.body().yaw, side * node[angle]};
    return resume(node);
  }

  [[nodiscard]] Status resume(const Node& node) const override {
    const auto& memory = node.memory<Memory>();
    if (memory.is_over(node.turn.now)) return Status::success;
    node.give(memory.order(node.turn.now));
    return Status::running;
  }
};

}  // namespace skulk::nodes
