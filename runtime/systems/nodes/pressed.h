#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"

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
                      {.unit = "s",
                       .min = 0,
                       .max = 60,
                       .help = "How long a press waits to be taken up, if not as long as its input says."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const Index button = input_named(context, node.value(input));
    const Step pressed = context.world().controls.pressed[button];
    if (pressed == 0 ||
        context.now + 1 - pressed >
            (node.has(buffer) ? steps_in(node[buffer]) : context.definitions().rules.input_buffers[button]))
      return Status::failure;
    context.request(ask::TakePress{button});
    return Status::success;
  }
};

}  // namespace skulk::nodes
