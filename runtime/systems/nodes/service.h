#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Service : NodeType {
  Service()
      : NodeType(NodeKind::control, {.tag = "Service",
                                     .icon = "service",
                                     .sentence = "Run a service every {interval_msec}[ ± {deviation_msec}]",
                                     .help = "Ticks its first child at an interval while its second runs, "
                                             "and gives the second's result."}) {
    arity = {2, 2};
  }

  prop::Integer interval{this,
                         "interval_msec",
                         {.label = "Interval",
                          .default_value = "500",
                          .unit = "ms",
                          .min = 0,
                          .help = "The time between two runs of the first child."}};
  prop::Integer deviation{this,
                          "deviation_msec",
                          {.label = "Deviation",
                           .default_value = "0",
                           .unit = "ms",
                           .min = 0,
                           .help = "The most by which each interval is randomly made longer or shorter."}};

  struct Memory {
    Step next;
    SKULK_FIELDS(next)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    node.mark_running();
    const Node service = node.child(0);
    const bool is_due = node.context.now >= memory.next;
    if (is_due)
      memory.next = node.after(std::max(
          0.0,
          node[interval] + node[deviation] * static_cast<double>(node.context.mind.random.between(-1, 1))));
    if ((is_due || service.status() == Status::running) && service.tick() != Status::running) service.reset();
    const Status status = node.child(1).tick();
    return status == Status::running ? status : node.finish(status);
  }

  [[nodiscard]] std::string_view role_of(std::size_t child, std::size_t /*children*/) const override {
    return child == 0 ? "service" : "while";
  }
};

}  // namespace skulk::nodes
