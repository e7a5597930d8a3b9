#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Despawn : NodeType {
  Despawn()
      : NodeType(NodeKind::action, {.tag = "Despawn",
                                    .icon = "delete",
                                    .sentence = "Despawn",
                                    .help = "Takes the agent out of the level at the end of this step. Its "
                                            "spawner counts it as dead."}) {
    needs_level = true;
  }

  [[nodiscard]] Status tick(const Node& node) const override {
    node.context.emit(EventKind::despawn);
    return Status::running;
  }
};

}  // namespace skulk::nodes
