#pragma once

#include "runtime/behaviour/node.h"

namespace skulk::nodes {

struct Sleep : ActionType {
  Sleep() : ActionType({.tag = "Sleep", .icon = "clock", .help = "Waits, then succeeds."}) {}

  prop::Integer msec{
      this,
      "msec",
      {.fallback = "1000", .unit = "ms", .min = 0, .required = true, .help = "How long to wait."}};

  struct Memory {
    Step until;
  };

  [[nodiscard]] Status start(const Node& node) const override {
    const std::int64_t thousandths = std::int64_t{node[msec]} * steps_per_second;
    node.memory<Memory>().until = node.turn.now + static_cast<Step>((thousandths + 999) / 1000);
    return resume(node);
  }

  [[nodiscard]] Status resume(const Node& node) const override {
    return node.turn.now < node.memory<Memory>().until ? Status::running : Status::success;
  }
};

}  // namespace skulk::nodes
