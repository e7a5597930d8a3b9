#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

/// Repeats its child until the child has returned `counted` a number of times, or the opposite result once.
class Counting : public NodeType {
 public:
  struct Memory {
    std::int32_t count;
    SKULK_FIELDS(count)
  };

  Counting(Status counted, std::string_view port, PropertyFacts port_facts, TypeFacts facts)
      : NodeType(NodeKind::decorator, std::move(facts)),
        times(this, port, std::move(port_facts)),
        counted(counted) {}

  [[nodiscard]] bool can_adopt() const override { return true; }

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    int limit = node[times];
    const auto more_to_do = [&] { return limit == -1 || memory.count < limit; };
    const Node child = node.child(0);
    node.mark_running();
    while (more_to_do()) {
      const bool starts_now = child.status() == Status::idle;
      const Status status = child.tick();
      if (status == Status::running) return status;
      child.reset();
      if (status != counted) return status == Status::skipped ? status : node.finish(status);
      if (memory.count < max_magnitude) ++memory.count;
      if (counted == Status::failure) limit = node[times];
      // Yielding keeps an instant child from looping for ever within one think.
      if (starts_now && more_to_do()) return Status::running;
    }
    node.clear_memory();
    return counted;
  }

  prop::Integer times;
  const Status counted;
};

struct Repeat : Counting {
  Repeat()
      : Counting(Status::success, "num_cycles",
                 {.label = "Times",
                  .default_value = "3",
                  .unit = "times",
                  .required = true,
                  .help = "How many times the child must succeed; -1 repeats for ever."},
                 {.tag = "Repeat",
                  .icon = "repeat",
                  .sentence = "Repeat {num_cycles}",
                  .help = "Runs its child again after each success. Fails if the child fails."}) {}
};

struct RetryUntilSuccessful : Counting {
  RetryUntilSuccessful()
      : Counting(Status::failure, "num_attempts",
                 {.label = "Attempts",
                  .default_value = "3",
                  .unit = "times",
                  .required = true,
                  .help = "How many attempts the child gets in all; -1 tries for ever."},
                 {.tag = "RetryUntilSuccessful",
                  .icon = "repeat",
                  .sentence = "Try {num_attempts}",
                  .help = "Runs its child again after each failure. Succeeds if the child succeeds."}) {}
};

}  // namespace skulk::nodes
