#pragma once

#include <new>

#include "runtime/behaviour/evaluate.h"
#include "runtime/behaviour/node_type.h"

namespace skulk {

/// One node of one agent's tree, as its type's code sees it. The rules are those of BehaviorTree.CPP 4.
class Node {
 public:
  Node(const Turn& turn, const TreeDef& tree, Index index)
      : turn(turn),
        tree_(tree),
        index_(index),
        def_(tree.nodes[index]),
        type_(*turn.stage.node_types[def_.type]) {}

  /// Checks the preconditions, runs the type's code, runs the postconditions and stores the result.
  [[nodiscard]] Status tick() const;
  /// Halts the node if it is running, and makes it idle.
  void reset() const;

  /// What is stored, which a skipped tick leaves as it was.
  [[nodiscard]] Status status() const { return turn.statuses[index_]; }
  void mark_running() const { turn.statuses[index_] = Status::running; }

  [[nodiscard]] Index child_count() const { return def_.child_count; }
  [[nodiscard]] Node child(Index position) const { return {turn, tree_, def_.first_child + position}; }
  void reset_children() const;

  /// All zeros until the node writes to it. `Memory` is the struct that the node's type declares.
  template <class Memory>
  [[nodiscard]] Memory& memory() const {
    return *std::launder(reinterpret_cast<Memory*>(turn.memory + def_.memory));
  }
  void clear_memory() const;

  /// Whether the port has a value or a default.
  [[nodiscard]] bool has(const PropertyDecl& port) const {
    return tree_.ports[def_.first_port + port.index] != no_index;
  }
  /// Evaluates a port, whether it holds a literal, a {key} or a script.
  [[nodiscard]] Value value(const PropertyDecl& port) const {
    return evaluate(turn, tree_.ports[def_.first_port + port.index]);
  }
  /// A number, flag or choice, checked against the port's range.
  template <class T, PropertyKind Kind>
  [[nodiscard]] T operator[](const Property<T, Kind>& port) const {
    return static_cast<T>(static_cast<std::conditional_t<std::is_enum_v<T>, int, T>>(number(port)));
  }
  /// Does nothing if the port names no key.
  void write(const prop::Output& port, Value value) const;

  /// Replaces whatever the body was doing.
  void give(const Order& order) const;
  [[nodiscard]] Outcome outcome() const {
    return turn.mover.owner == index_ ? turn.mover.outcome : Outcome::replaced;
  }
  /// Stops the body, unless another node has given an order since.
  void take_back_order() const;

  const Turn& turn;

 private:
  [[nodiscard]] double number(const PropertyDecl& port) const;
  [[nodiscard]] std::optional<Status> check_preconditions() const;
  void run_if_given(const prop::Script& script) const;
  void report(Status status) const;

  const TreeDef& tree_;
  Index index_;
  const NodeDef& def_;
  const NodeType& type_;
};

/// The think phase: ticks the agent's tree exactly once.
void think(const Turn& turn);

}  // namespace skulk
