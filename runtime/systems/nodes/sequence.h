#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

/// Ticks its children in turn for as long as they return `moves_on`, and resumes at the one that was running.
class InTurn : public NodeType {
 public:
  struct Memory {
    Ref<row::ChildOrEnd> cursor;
    Index skipped;
    SKULK_FIELDS(cursor, skipped)
  };
  /// Whether the node waits for the next tick after a child that finished as soon as it started.
  enum class Pace : std::uint8_t { at_once, yields };

  InTurn(Status moves_on, Pace pace, TypeFacts facts)
      : NodeType(NodeKind::control, std::move(facts)), moves_on_(moves_on), pace_(pace) {}

  [[nodiscard]] bool can_adopt() const override { return true; }
  void adopt(const Node& node, Index position) const override { node.memory<Memory>().cursor = position; }

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    if (node.status() != Status::running) memory.skipped = 0;
    node.mark_running();
    while (memory.cursor < node.child_count()) {
      const Node child = node.child(memory.cursor);
      const bool starts_now = child.status() == Status::idle;
      const Status status = child.tick();
      if (status == Status::running) return status;
      if (status != moves_on_ && status != Status::skipped) return stop(node, status);
      if (status == Status::skipped) ++memory.skipped;
      if (++memory.cursor.index < node.child_count() && pace_ == Pace::yields && starts_now &&
          status == moves_on_)
        return Status::running;
    }
    return node.finish(memory.skipped == node.child_count() ? Status::skipped : moves_on_);
  }

  [[nodiscard]] Status moves_on() const { return moves_on_; }

 protected:
  [[nodiscard]] virtual Status stop(const Node& node, Status result) const { return node.finish(result); }

 private:
  Status moves_on_;
  Pace pace_;
};

struct Sequence : InTurn {
  Sequence()
      : InTurn(Status::success, Pace::at_once,
               {.tag = "Sequence",
                .icon = "sequence",
                .sentence = "Do in order",
                .help = "Runs its children in order. Fails as soon as one fails."}) {}
};

struct Fallback : InTurn {
  Fallback()
      : InTurn(Status::failure, Pace::at_once,
               {.tag = "Fallback",
                .icon = "fallback",
                .sentence = "Try in order",
                .help = "Tries its children in order. Succeeds as soon as one succeeds."}) {}
};

struct AsyncSequence : InTurn {
  AsyncSequence()
      : InTurn(Status::success, Pace::yields,
               {.tag = "AsyncSequence",
                .icon = "sequence",
                .sentence = "Do in order, one each think",
                .help = "A Sequence that waits for the next think after a child that succeeds at once."}) {}
};

struct AsyncFallback : InTurn {
  AsyncFallback()
      : InTurn(Status::failure, Pace::yields,
               {.tag = "AsyncFallback",
                .icon = "fallback",
                .sentence = "Try in order, one each think",
                .help = "A Fallback that waits for the next think after a child that fails at once."}) {}
};

struct SequenceWithMemory : InTurn {
  SequenceWithMemory()
      : InTurn(Status::success, Pace::yields,
               {.tag = "SequenceWithMemory",
                .icon = "sequence",
                .sentence = "Do in order, from where it left off",
                .help = "An AsyncSequence that resumes at the child that failed or was halted."}) {}

  void halt(const Node& node) const override { node.reset_children(); }

 protected:
  [[nodiscard]] Status stop(const Node& node, Status result) const override {
    node.reset_children(node.memory<Memory>().cursor);
    return result;
  }
};

}  // namespace skulk::nodes
