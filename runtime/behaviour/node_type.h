#pragma once

#include <type_traits>

#include "core/schema/type.h"
#include "runtime/behaviour/status.h"

namespace skulk {

class Node;

enum class NodeKind : std::uint8_t { control, decorator, action, condition };

inline constexpr std::size_t node_memory_alignment = 4;

/// A kind of tree node: its declaration and its code. Its properties are its ports. It holds no state, since
/// all agents share it; what a node must remember goes in the `Memory` struct of its type.
class NodeType : public TypeDecl {
 public:
  NodeType(NodeKind kind, TypeFacts facts) : TypeDecl(std::move(facts)), kind(kind) {}

  /// Never returns Status::idle.
  [[nodiscard]] virtual Status tick(const Node& node) const = 0;
  /// Called only while it runs. This one resets the children, takes back the node's order and clears its
  /// memory.
  virtual void halt(const Node& node) const;

  [[nodiscard]] std::size_t memory_bytes() const { return memory_bytes_; }
  /// Whether this is one of the attributes that every node has, rather than one of its own ports.
  [[nodiscard]] bool is_common(const PropertyDecl& property) const { return property.index <= post.index; }

  const NodeKind kind;

  prop::Text name{this, "name", {.help = "A label to show in place of the type."}};
  prop::Script failure_if{this, "_failureIf", {.help = "Fail without starting, if this is true."}};
  prop::Script success_if{this, "_successIf", {.help = "Succeed without starting, if this is true."}};
  prop::Script skip_if{this, "_skipIf", {.help = "Be skipped without starting, if this is true."}};
  prop::Script run_while{this, "_while", {.help = "Be halted and skipped as soon as this is false."}};
  prop::Script on_success{this, "_onSuccess", {.help = "Runs after a success."}};
  prop::Script on_failure{this, "_onFailure", {.help = "Runs after a failure."}};
  prop::Script on_halted{this, "_onHalted", {.help = "Runs when it is halted."}};
  prop::Script post{this, "_post", {.help = "Runs after a success or a failure."}};

 private:
  friend class NodeLibrary;

  std::size_t memory_bytes_ = 0;
};

/// A leaf that takes time. When it is done, its order is taken back and its memory cleared.
class ActionType : public NodeType {
 public:
  explicit ActionType(TypeFacts facts) : NodeType(NodeKind::action, std::move(facts)) {}

  [[nodiscard]] Status tick(const Node& node) const final;

 protected:
  [[nodiscard]] virtual Status start(const Node& node) const = 0;
  [[nodiscard]] virtual Status resume(const Node& node) const = 0;
};

}  // namespace skulk
