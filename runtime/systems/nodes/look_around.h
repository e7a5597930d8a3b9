#pragma once

#include "runtime/data/state/glance.h"
#include "runtime/systems/behaviour/node.h"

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
      {.default_value = "3", .unit = "s", .min = 0, .max = 86'400, .help = "How long all three looks take."}};
  prop::Number angle{this,
                     "angle",
                     {.default_value = "60",
                      .unit = "°",
                      .min = 0,
                      .max = 89,
                      .help = "How far the agent turns to each side."}};

  using Memory = Glance;

  [[nodiscard]] Status start(const Node& node) const override {
    const AgentContext& context = node.context;
    const float side = context.mind.random.unit() < 0.5F ? -1 : 1;
    node.memory<Memory>() = {context.now, steps_in(node[seconds]), context.body().yaw, side * node[angle]};
    return resume(node);
  }

  [[nodiscard]] Status resume(const Node& node) const override {
    const auto& memory = node.memory<Memory>();
    if (memory.is_over(node.context.now)) return Status::success;
    node.give(memory.order(node.context.now));
    return Status::running;
  }
};

}  // namespace skulk::nodes
