#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

/// A condition, a branch for its success, and perhaps one for its failure.
class TwoWay : public NodeType {
 public:
  explicit TwoWay(TypeFacts facts) : NodeType(NodeKind::control, std::move(facts)) { arity = {2, 3}; }

  [[nodiscard]] std::string_view role_of(std::size_t child, std::size_t /*children*/) const override {
    return child == 0 ? "if" : child == 1 ? "then" : "else";
  }

 protected:
  static Status tick_condition(const Node& node) {
    const Status status = node.child(0).tick();
    if (status == Status::skipped) node.context.fail(Fault::skipped_condition);
    return status;
  }
  static Status tick_branch(const Node& node, Index branch) {
    const Status status = branch < node.child_count() ? node.child(branch).tick() : Status::failure;
    return status == Status::running ? status : node.finish(status);
  }
};

struct IfThenElse : TwoWay {
  IfThenElse()
      : TwoWay({.tag = "IfThenElse",
                .icon = "branch",
                .sentence = "If, then, else",
                .help = "Runs its second child if the first succeeds, and otherwise its third."}) {}

  struct Memory {
    Index branch;
    SKULK_FIELDS(branch)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    Index& branch = node.memory<Memory>().branch;
    node.mark_running();
    if (branch == 0) {
      const Status condition = tick_condition(node);
      if (!is_done(condition) || (condition == Status::failure && node.child_count() == 2)) return condition;
      branch = condition == Status::success ? 1 : 2;
    }
    return tick_branch(node, branch);
  }
};

struct WhileDoElse : TwoWay {
  WhileDoElse()
      : TwoWay({.tag = "WhileDoElse",
                .icon = "branch",
                .sentence = "While, do, else",
                .help =
                    "An IfThenElse that ticks its first child at every think, and changes branch with it."}) {
  }

  [[nodiscard]] Status tick(const Node& node) const override {
    node.mark_running();
    const Status condition = tick_condition(node);
    if (!is_done(condition)) return condition;
    const Index branch = condition == Status::success ? 1 : 2;
    if (3 - branch < node.child_count()) node.child(3 - branch).reset();
    return tick_branch(node, branch);
  }
};

struct TryCatch : NodeType {
  TryCatch()
      : NodeType(
            NodeKind::control,
            {.tag = "TryCatch",
             .icon = "branch",
             .sentence = "Do in order, and clean up after a failure",
             .help =
                 "A Sequence of all but its last child. If one fails, it runs the last, and then fails."}) {
    arity.least = 2;
  }

  prop::Flag catch_on_halt{
      this,
      "catch_on_halt",
      {.default_value = "false", .help = "Whether halting this node also ticks its last child, once."}};

  struct Memory {
    Index cursor;
    Index skipped;
    SKULK_FIELDS(cursor, skipped)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    const Index last = node.child_count() - 1;
    node.mark_running();
    while (memory.cursor < last) {
      const Status status = node.child(memory.cursor).tick();
      if (status == Status::running) return status;
      if (status == Status::failure) {
        node.reset_children();
        memory.cursor = last;
        break;
      }
      if (status == Status::skipped) ++memory.skipped;
      if (++memory.cursor == last)
        return node.finish(memory.skipped == last ? Status::skipped : Status::success);
    }
    return node.child(last).tick() == Status::running ? Status::running : node.finish(Status::failure);
  }

  void halt(const Node& node) const override {
    const Index last = node.child_count() - 1;
    if (node.memory<Memory>().cursor < last && node[catch_on_halt]) {
      node.reset_children();
      std::ignore = node.child(last).tick();
    }
    NodeType::halt(node);
  }

  [[nodiscard]] std::string_view role_of(std::size_t child, std::size_t children) const override {
    return child + 1 == children ? "catch" : "";
  }
};

}  // namespace skulk::nodes
