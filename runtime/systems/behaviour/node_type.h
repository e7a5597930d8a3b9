#pragma once

#include <memory>
#include <span>
#include <type_traits>

#include "core/schema/type.h"
#include "runtime/data/base/status.h"
#include "runtime/data/base/units.h"

namespace skulk {

class Node;
class ReferenceVisitor;
struct TypeInfo;

enum class NodeKind : std::uint8_t { control, decorator, action, condition, subtree };

/// How many children a node's element may have.
struct Arity {
  static constexpr std::size_t many = std::numeric_limits<std::size_t>::max();
  std::size_t least = 0;
  std::size_t most = 0;

  static Arity of(NodeKind kind) {
    return kind == NodeKind::control ? Arity{1, many} : kind == NodeKind::decorator ? Arity{1, 1} : Arity{};
  }
};

/// How a node can finish, as far as its type alone tells.
enum class Ending : std::uint8_t { either, success, failure };

inline constexpr std::size_t node_memory_alignment = 4;

/// Describes a struct in an agent's memory, such as a node's `Memory`. See memory_type.h.
struct MemoryType {
  const TypeInfo* info = nullptr;  ///< Null if the node has no memory.
  std::size_t bytes = 0;
  bool (*has_sound_numbers)(const std::byte* memory) = nullptr;
  bool (*visit)(std::byte* memory, ReferenceVisitor& visitor) = nullptr;  ///< Null if it holds no reference.
};

/// Whether a port is compiled to a key's slot, rather than to an operation.
inline bool is_slot(const PropertyDecl& port) {
  return port.kind == PropertyKind::key || port.kind == PropertyKind::output;
}

/// A kind of tree node: its declaration and its code. Its properties are its ports. It holds no state, since
/// all agents share it; what a node must remember goes in the `Memory` struct of its type, with SKULK_FIELDS.
class NodeType : public TypeDecl {
 public:
  NodeType(NodeKind kind, TypeFacts facts) : TypeDecl(std::move(facts)), kind(kind), arity(Arity::of(kind)) {}

  [[nodiscard]] bool is_port(const PropertyDecl& /*property*/) const final { return true; }

  /// Never returns Status::idle.
  [[nodiscard]] virtual Status tick(const Node& node) const = 0;
  /// Called only on a running node. By default it resets the children, cancels the node's movement order and
  /// clears its memory.
  virtual void halt(const Node& node) const;

  /// Whether a live edit may wrap a running node in a node of this type. The new parent then runs too, with
  /// zeroed memory.
  [[nodiscard]] virtual bool can_adopt() const { return memory_.bytes == 0 && !needs_level; }
  /// Takes over the running child at `position`, as if this node had started it.
  virtual void adopt(const Node& /*node*/, Index /*position*/) const {}

  /// Whether this node should interrupt the running branch. A Priority asks each child before the running
  /// one.
  [[nodiscard]] virtual bool interrupts(const Node& /*node*/) const { return false; }
  /// This branch's weight under a WeightedChoice, or its score under a UtilityChoice.
  [[nodiscard]] virtual double weight(const Node& /*node*/) const { return 1; }
  /// A label for a child's role, such as "else". Empty if the children's order needs no explanation.
  [[nodiscard]] virtual std::string_view role_of(std::size_t /*child*/, std::size_t /*children*/) const {
    return {};
  }

  [[nodiscard]] const MemoryType& memory() const { return memory_; }
  /// Whether this is one of the attributes that every node has, rather than one of its own ports.
  [[nodiscard]] bool is_common(const PropertyDecl& property) const { return property.index <= post.index; }

  const NodeKind kind;
  Arity arity;
  Ending ending = Ending::either;
  bool is_stock = false;     ///< BehaviorTree.CPP has it too, so a file needs no model of it.
  bool needs_level = false;  ///< A dry run must stub it.
  bool makes_texts = false;

  prop::Text name{this, "name", {.help = "A label to show in place of the type."}};
  prop::Text description{this, "_description", {.label = "Comment", .help = "A note to show above it."}};
  prop::Script failure_if{
      this, "_failureIf", {.label = "Fail if", .help = "Fail without starting, if this is true."}};
  prop::Script success_if{
      this, "_successIf", {.label = "Succeed if", .help = "Succeed without starting, if this is true."}};
  prop::Script skip_if{
      this, "_skipIf", {.label = "Skip if", .help = "Be skipped without starting, if this is true."}};
  prop::Script run_while{this, "_while", {.help = "Be halted and skipped as soon as this is false."}};
  prop::Script on_success{this, "_onSuccess", {.label = "On success", .help = "Runs after a success."}};
  prop::Script on_failure{this, "_onFailure", {.label = "On failure", .help = "Runs after a failure."}};
  prop::Script on_halted{this, "_onHalted", {.label = "On halt", .help = "Runs when it is halted."}};
  prop::Script post{this, "_post", {.label = "Afterwards", .help = "Runs after a success or a failure."}};

 protected:
  template <class Type, class... Args>
  friend std::unique_ptr<NodeType> make_node_type(Args... args);

  MemoryType memory_;
};

/// A leaf that takes time. When it finishes, its movement order is cancelled and its memory cleared.
class ActionType : public NodeType {
 public:
  explicit ActionType(TypeFacts facts) : NodeType(NodeKind::action, std::move(facts)) {}

  [[nodiscard]] Status tick(const Node& node) const final;

 protected:
  [[nodiscard]] virtual Status start(const Node& node) const = 0;
  [[nodiscard]] virtual Status resume(const Node& node) const = 0;
};

}  // namespace skulk
