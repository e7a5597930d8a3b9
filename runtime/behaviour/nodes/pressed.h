#pragma once

#include "runtime/behaviour/function_parts.h"
#include "runtime/behaviour/node.h"

namespace skulk::nodes {

struct Pressed : NodeType {
  Pressed()
      : NodeType(NodeKind::condition,
                 {.tag = "Pressed",
                  .icon = "input",
                  .sentence = "Was {input} pressed?",
                  .help = "Succeeds once for each press of one of the player's inputs."}) {}

  prop::Setting input{
      this, "input", {.of = "input", .required = true, .help = "One of the project's inputs."}};
  prop::Number buffer{this,
                      "buffer",
                      {.fallback = "0.3",
                       .unit = "s",
                       .min = 0,
                       .max = 60,
                       .help = "How long a press waits to be taken up."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const Turn& turn = node.turn;
    const Index button = input_named(turn, node.value(input));
    const Step pressed = turn.world().controls.pressed[button];
    if (pressed == 0 || turn.now + 1 - pressed > steps_in(node[buffer])) return Status::failure;
    turn.request(ask::TakePress{button});
    return Status::success;
  }
};

}  // namespace skulk::nodes
