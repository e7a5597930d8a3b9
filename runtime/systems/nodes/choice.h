#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Weight : NodeType {
  Weight()
      : NodeType(NodeKind::decorator, {.tag = "Weight",
                                       .icon = "weight",
                                       .sentence = "Weight {value}",
                                       .help = "Gives its branch a chance under a WeightedChoice, or a score "
                                               "under a UtilityChoice. Without one, a branch has 1."}) {}

  prop::Script value{this,
                     "value",
                     {.default_value = "1",
                      .required = true,
                      .help = "A number or an expression. At zero or less, the branch is not chosen."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    node.mark_running();
    return node.child(0).tick();
  }
  [[nodiscard]] double weight(const Node& node) const override {
    return as_number(node.context, node.value(value));
  }
};

/// A Fallback whose subclass chooses the order of the children. A child that has been tried stays marked as
/// failed.
class Choice : public NodeType {
 public:
  struct Memory {
    Ref<row::Child> chosen;
    SKULK_FIELDS(chosen)
  };

  explicit Choice(TypeFacts facts) : NodeType(NodeKind::control, std::move(facts)) {}

  [[nodiscard]] Status tick(const Node& node) const override {
    Index& chosen = node.memory<Memory>().chosen.index;
    chosen = node.status() == Status::running ? reconsider(node, chosen) : choose(node);
    node.mark_running();
    for (; chosen != no_index && !node.context.faulted(); chosen = choose(node)) {
      const Status status = node.child(chosen).tick();
      if (status == Status::running) return status;
      if (status == Status::success) return node.finish(status);
      node.child(chosen).reset();
      node.child(chosen).mark(Status::failure);
    }
    return node.finish(Status::failure);
  }

 protected:
  static double open_weight(const Node& child) { return child.status() == Status::idle ? child.weight() : 0; }
  /// The next child to try, or no_index if none is left.
  [[nodiscard]] virtual Index choose(const Node& node) const = 0;
  [[nodiscard]] virtual Index reconsider(const Node& /*node*/, Index running) const { return running; }
};

struct WeightedChoice : Choice {
  WeightedChoice()
      : Choice({.tag = "WeightedChoice",
                .icon = "dice",
                .sentence = "Choose at random",
                .help = "Runs a child by chance, in proportion to its Weight. If that fails, it chooses "
                        "among the rest."}) {}

 protected:
  [[nodiscard]] Index choose(const Node& node) const override {
    Index chosen = no_index;
    double total = 0;
    for (Index position = 0; position < node.child_count(); ++position) {
      const double share = open_weight(node.child(position));
      total += share > 0 ? share : 0;
      if (share > 0 && node.context.mind.random.unit() * total < share) chosen = position;
    }
    return chosen;
  }
};

struct UtilityChoice : Choice {
  UtilityChoice()
      : Choice({.tag = "UtilityChoice",
                .icon = "weight",
                .sentence = "Choose the best[, switching for {margin} more]",
                .help = "Runs the child with the highest Weight. If that fails, it tries the next best."}) {}

  prop::Number margin{this,
                      "margin",
                      {.min = 0,
                       .help = "If set, the children are scored at every think, and one that leads by more "
                               "than this margin takes over."}};

 protected:
  [[nodiscard]] Index choose(const Node& node) const override { return best_above(node, 0); }

  [[nodiscard]] Index reconsider(const Node& node, Index running) const override {
    const Index better = node.has(margin)
                             ? best_above(node, std::max(0.0, node.child(running).weight() + node[margin]))
                             : no_index;
    if (better == no_index) return running;
    node.child(running).reset();
    return better;
  }

 private:
  static Index best_above(const Node& node, double score) {
    Index best = no_index;
    for (Index position = 0; position < node.child_count(); ++position) {
      if (const double own = open_weight(node.child(position)); own > score) {
        score = own;
        best = position;
      }
    }
    return best;
  }
};

}  // namespace skulk::nodes
