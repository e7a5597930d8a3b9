#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

/// What the two parallel nodes share. A child that is stored as done has finished in this round.
class SideBySide : public NodeType {
 public:
  struct Memory {
    Index successes;
    Index failures;
    SKULK_FIELDS(successes, failures)
  };

  explicit SideBySide(TypeFacts facts) : NodeType(NodeKind::control, std::move(facts)) {}

 protected:
  static Index threshold(const Node& node, const prop::Integer& port) {
    const int given = node[port];
    const auto children = static_cast<int>(node.child_count());
    if (given > children) node.context.fail(Fault::out_of_range);
    return static_cast<Index>(given < 0 ? std::max(children + given + 1, 0) : given);
  }

  /// Ticks a child unless it has finished, and counts its result. Returns true if the child was skipped.
  static bool tick_unfinished(const Node& node, Index position) {
    const Node child = node.child(position);
    if (is_done(child.status())) return false;
    const Status status = child.tick();
    auto& memory = node.memory<Memory>();
    if (is_done(status)) ++(status == Status::success ? memory.successes : memory.failures);
    return status == Status::skipped;
  }
};

struct Parallel : SideBySide {
  Parallel()
      : SideBySide(
            {.tag = "Parallel",
             .icon = "parallel",
             .sentence = "Do together[, until {success_count} succeed][, or {failure_count} fail]",
             .help = "Ticks all of its children, and halts the rest once enough have succeeded or failed."}) {
  }

  prop::Integer success_count{this,
                              "success_count",
                              {.default_value = "-1",
                               .of = "children",
                               .help = "How many children must succeed. -1 is all, and -2 all but one."}};
  prop::Integer failure_count{
      this,
      "failure_count",
      {.default_value = "1", .of = "children", .help = "How many children must fail for this node to fail."}};

  [[nodiscard]] bool can_adopt() const override { return true; }

  [[nodiscard]] Status tick(const Node& node) const override {
    const auto& memory = node.memory<Memory>();
    const Index enough = threshold(node, success_count);
    const Index too_many = threshold(node, failure_count);
    const bool skips_count = node[success_count] < 0;
    Index skipped = 0;
    node.mark_running();
    for (Index position = 0; position < node.child_count(); ++position) {
      if (tick_unfinished(node, position)) ++skipped;
      if (memory.successes + (skips_count ? skipped : 0) >= enough) return node.finish(Status::success);
      if (memory.failures == too_many || node.child_count() - memory.failures < enough)
        return node.finish(Status::failure);
    }
    return skipped == node.child_count() ? Status::skipped : Status::running;
  }
};

struct ParallelAll : SideBySide {
  ParallelAll()
      : SideBySide({.tag = "ParallelAll",
                    .icon = "parallel",
                    .sentence = "Do together, each to its end[; fail if {max_failures} do]",
                    .help = "Ticks all of its children until each is done."}) {}

  prop::Integer max_failures{this,
                             "max_failures",
                             {.default_value = "1",
                              .of = "children",
                              .help = "How many children must fail for this node to fail. -1 is all."}};

  [[nodiscard]] bool can_adopt() const override { return true; }

  [[nodiscard]] Status tick(const Node& node) const override {
    const auto& memory = node.memory<Memory>();
    const Index too_many = threshold(node, max_failures);
    Index skipped = 0;
    node.mark_running();
    for (Index position = 0; position < node.child_count(); ++position) {
      if (tick_unfinished(node, position)) ++skipped;
    }
    if (skipped == node.child_count()) return Status::skipped;
    if (skipped + memory.successes + memory.failures < node.child_count()) return Status::running;
    return node.finish(memory.failures >= too_many ? Status::failure : Status::success);
  }
};

}  // namespace skulk::nodes
