#pragma once

#include "runtime/behaviour/function_parts.h"
#include "runtime/behaviour/node.h"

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

  prop::Place target{this, "target", {.required = true, .help = "Where to."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const Turn& turn = node.turn;
    const Vec3 spot = as_spot(turn, node.value(target));
    const auto ground =
        turn.motor() != nullptr ? NavPoint{0, spot} : turn.navigation.nearest(spot, turn.rules());
    if (!ground || !turn.rules().tether.reaches(ground->position) || turn.faulted()) return Status::failure;
    turn.request(ask::Teleport{ground->position, turn.body().yaw});
    return Status::success;
  }
};

}  // namespace skulk::nodes
