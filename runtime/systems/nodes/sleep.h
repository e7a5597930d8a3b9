#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Sleep : ActionType {
  Sleep()
      : ActionType(
            {.tag = "Sleep", .icon = "clock", .sentence = "Wait {msec}", .help = "Waits, then succeeds."}) {
    ending = Ending::success;
  }

  prop::Integer msec{this,
                     "msec",
                     {.label = "Time",
                      .default_value = "1000",
                      .unit = "ms",
                      .min = 0,
                      .required = true,
                      .help = "How long to wait."}};

  struct Memory {
    Step until;
    SKULK_FIELDS(until)
  };

  [[nodiscard]] Status start(const Node& node) const override {
    node.memory<Memory>().until = node.after(node[msec]);
    return resume(node);
  }

  [[nodiscard]] Status resume(const Node& node) const override {
    return node.context.now < node.memory<Memory>().until ? Status::running : Status::success;
  }
};

}  // namespace skulk::nodes
