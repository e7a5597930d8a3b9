#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Teleport : NodeType {
  Teleport()
      : NodeType(NodeKind::action, {.tag = "Teleport",
                                    .icon = "teleport",
                                    .sentence = "Teleport to {target}",
                                    .help = "Puts the agent on the ground at a place, at the end of the "
                                            "step. Fails if there is none within its leash."}) {
    needs_level = true;
  }

  prop::Place target{this, "target", {.required = true, .help = "The place to teleport to."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const Vec3 spot = as_spot(context, node.value(target));
    const auto ground =
        context.motor() != nullptr ? NavPoint{0, spot} : context.navigation.locate(spot, context.rules());
    if (!ground || !context.rules().tether.reaches(ground->position) || context.faulted())
      return Status::failure;
    context.request(ask::Teleport{ground->position, context.body().yaw});
    return Status::success;
  }
};

}  // namespace skulk::nodes
