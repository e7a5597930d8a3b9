#pragma once

#include "runtime/behaviour/node.h"

namespace skulk::nodes {

struct Inverter : NodeType {
  Inverter()
      : NodeType(NodeKind::decorator,
                 {.tag = "Inverter",
                  .icon = "invert",
                  .help = "Turns its child's success into failure, and failure into success."}) {}

  [[nodiscard]] Status tick(const Node& node) const override {
    node.mark_running();
    const Status status = node.child(0).tick();
    if (!is_done(status)) return status;
    return status == Status::success ? Status::failure : Status::success;
  }
};

}  // namespace skulk::nodes
