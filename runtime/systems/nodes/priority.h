#pragma once

#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/nodes/sequence.h"

namespace skulk::nodes {

struct When : NodeType {
  When()
      : NodeType(NodeKind::decorator, {.tag = "When",
                                       .icon = "condition",
                                       .sentence = "When {if}[, aborts {abort}]",
                                       .help = "Fails unless its condition holds. It can also watch the "
                                               "condition, and abort what is running."}) {}

  enum class Abort : std::uint8_t { none, self, lower_priority, both };
  prop::Script condition{this,
                         "if",
                         {.default_value = "true",
                          .required = true,
                          .help = "The condition that must hold for the child to run."}};
  prop::Choice<Abort> abort{this,
                            "abort",
                            {.default_value = "none",
                             .choices = {"none", "self", "lower_priority", "both"},
                             .help = "self halts its child when the condition turns false. lower_priority, "
                                     "directly under a Priority, halts a later branch when it turns true."}};

  struct Memory {
    std::uint32_t held;
    SKULK_FIELDS(held)
  };

  static bool aborts(Abort mode, Abort what) { return mode == what || mode == Abort::both; }

  [[nodiscard]] bool can_adopt() const override { return true; }

  [[nodiscard]] Status tick(const Node& node) const override {
    if ((node.status() != Status::running || aborts(node[abort], Abort::self)) && !look(node)) {
      node.reset_children();
      return Status::failure;
    }
    node.mark_running();
    return node.child(0).tick();
  }

  [[nodiscard]] bool interrupts(const Node& node) const override {
    const bool held = node.memory<Memory>().held != 0;
    return aborts(node[abort], Abort::lower_priority) && look(node) && !held;
  }

 private:
  [[nodiscard]] bool look(const Node& node) const {
    return (node.memory<Memory>().held = node.holds(condition) ? 1 : 0) != 0;
  }
};

struct Priority : InTurn {
  Priority()
      : InTurn(Status::failure, Pace::at_once,
               {.tag = "Priority",
                .icon = "priority",
                .sentence = "Try by priority",
                .help = "A Fallback in which an earlier When can halt the running branch and take over."}) {}

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    for (Index position = 0; position < memory.cursor; ++position) {
      if (!node.child(position).interrupts()) continue;
      node.reset_children(position);
      memory = {position, 0};
    }
    return InTurn::tick(node);
  }
};

}  // namespace skulk::nodes
