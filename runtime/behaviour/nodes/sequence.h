#pragma once

#include "runtime/behaviour/node.h"

namespace skulk::nodes {

/// Ticks its children in turn for as long as they return `moves_on`, and resumes at the one that was running.
class InTurn : public NodeType {
 public:
  struct Memory {
    Index cursor;
    Index skipped;
  };

  InTurn(Status moves_on, TypeFacts facts)
      : NodeType(NodeKind::control, std::move(facts)), moves_on_(moves_on) {}

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    node.mark_running();
    for (; memory.cursor < node.child_count(); ++memory.cursor) {
      const Status status = node.child(memory.cursor).tick();
      if (status == Status::running) return status;
      if (status == Status::skipped) {
        ++memory.skipped;
      } else if (status != moves_on_) {
        return finish(node, status);
      }
    }
    return finish(node, memory.skipped == node.child_count() ? Status::skipped : moves_on_);
  }

 private:
  static Status finish(const Node& node, Status result) {
    node.reset_children();
    node.clear_memory();
    return result;
  }

  Status moves_on_;
};

struct Sequence : InTurn {
  Sequence()
      : InTurn(Status::success, {.tag = "Sequence",
                                 .icon = "sequence",
                                 .help = "Runs its children in order. Fails as soon as one fails."}) {}
};

struct Fallback : InTurn {
  Fallback()
      : InTurn(Status::failure, {.tag = "Fallback",
                                 .icon = "fallback",
                                 .help = "Tries its children in order. Succeeds as soon as one succeeds."}) {}
};

}  // namespace skulk::nodes
