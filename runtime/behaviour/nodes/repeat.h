#pragma once

#include "runtime/behaviour/node.h"

namespace skulk::nodes {

struct Repeat : NodeType {
  Repeat()
      : NodeType(NodeKind::decorator,
                 {.tag = "Repeat",
                  .icon = "repeat",
                  .help = "Runs its child again after each success. Fails if the child fails."}) {}

  prop::Integer num_cycles{
      this,
      "num_cycles",
      {.fallback = "3", .required = true, .help = "How many successes it takes; -1 repeats for ever."}};

  struct Memory {
    std::int32_t successes;
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    const int cycles = node[num_cycles];
    const auto more_to_do = [&] { return cycles == -1 || memory.successes < cycles; };
    const Node child = node.child(0);
    node.mark_running();
    while (more_to_do()) {
      const bool starts_now = child.status() == Status::idle;
      const Status status = child.tick();
      if (status == Status::running) return status;
      child.reset();
      if (status == Status::failure) node.clear_memory();
      if (status != Status::success) return status;
      if (memory.successes < max_magnitude) ++memory.successes;
      // Yielding keeps an instant child from looping for ever within one think.
      if (starts_now && more_to_do()) return Status::running;
    }
    node.clear_memory();
    return Status::success;
  }
};

}  // namespace skulk::nodes
