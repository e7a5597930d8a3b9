#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

/// Starts from its first child on every tick. The newly chosen child is ticked before the old one is halted.
class Reactive : public NodeType {
 public:
  Reactive(Status moves_on, TypeFacts facts)
      : NodeType(NodeKind::control, std::move(facts)), moves_on_(moves_on) {}

  [[nodiscard]] Status tick(const Node& node) const override {
    node.mark_running();
    Status result = Status::skipped;
    for (Index position = 0; position < node.child_count(); ++position) {
      const Status status = node.child(position).tick();
      if (status == Status::skipped) {
        node.child(position).reset();
        continue;
      }
      result = status;
      if (status == moves_on_) continue;
      if (status != Status::running) break;
      for (Index other = 0; other < node.child_count(); ++other) {
        if (other != position) node.child(other).reset();
      }
      return status;
    }
    node.reset_children();
    return result;
  }

  [[nodiscard]] Status moves_on() const { return moves_on_; }

 private:
  Status moves_on_;
};

struct ReactiveSequence : Reactive {
  ReactiveSequence()
      : Reactive(Status::success, {.tag = "ReactiveSequence",
                                   .icon = "reactive-sequence",
                                   .sentence = "Do in order, checking again",
                                   .help = "A Sequence that checks its earlier children again at every "
                                           "think, and halts the running one if they fail."}) {}
};

struct ReactiveFallback : Reactive {
  ReactiveFallback()
      : Reactive(Status::failure, {.tag = "ReactiveFallback",
                                   .icon = "reactive-fallback",
                                   .sentence = "Try in order, checking again",
                                   .help = "A Fallback that tries its earlier children again at every think, "
                                           "so that they can interrupt a later one."}) {}
};

}  // namespace skulk::nodes
