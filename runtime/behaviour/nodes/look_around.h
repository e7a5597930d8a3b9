#pragma once

#include "runtime/behaviour/node.h"

namespace skulk::nodes {

struct LookAround : ActionType {
  LookAround()
      : ActionType({.tag = "LookAround",
                    .icon = "eye",
                    .help = "Stands and looks to one side, to the other, and ahead again."}) {}

  prop::Number seconds{
      this,
      "seconds",
      {.fallback = "3", .unit = "s", .min = 0, .max = 86'400, .help = "How long all three looks take."}};
  prop::Number angle{
      this,
      "angle",
      {.fallback = "60", .unit = "°", .min = 0, .max = 89, .help = "How far it turns to each side."}};

  struct Memory {
    Step began;
    Step duration;
    float ahead;
    float first_side;  ///< Degrees from ahead.
  };

  [[nodiscard]] Status start(const Node& node) const override {
    const Turn& turn = node.turn;
    const float side = turn.mind.random.unit() < 0.5F ? -1 : 1;
    node.memory<Memory>() = {turn.now, steps_in(node[seconds]), turn.body().yaw, side * node[angle]};
    return resume(node);
  }

  [[nodiscard]] Status resume(const Node& node) const override {
    const auto& memory = node.memory<Memory>();
    const Step elapsed = node.turn.now - memory.began;
    if (elapsed >= memory.duration) return Status::success;
    const float share = static_cast<float>(elapsed) / static_cast<float>(memory.duration);
    float offset = 0;
    if (share < 0.75F) offset = share < 0.3F ? memory.first_side : -memory.first_side;
    // It sweeps four times the angle in all, and spends half of its time turning.
    const float rate = 8 * std::abs(memory.first_side) / (static_cast<float>(memory.duration) * step_seconds);
    node.give({.kind = OrderKind::face, .yaw = memory.ahead + offset, .rate = rate});
    return Status::running;
  }
};

}  // namespace skulk::nodes
