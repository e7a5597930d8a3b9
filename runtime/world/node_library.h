#pragma once

#include <memory>
#include <span>

#include "runtime/systems/behaviour/node_type.h"

namespace skulk {

template <class Memory>
MemoryType memory_type();

/// The node types that trees can use.
class NodeLibrary {
 public:
  /// With Skulk's own nodes.
  NodeLibrary();

  /// Needs memory_type.h.
  template <class Type, class... Args>
  void add(Args&&... args) {
    std::unique_ptr<NodeType> type = make<Type>(std::forward<Args>(args)...);
    type->is_stock = adding_stock_;
    declarations_.push_back(type.get());
    types_.push_back(std::move(type));
  }

  [[nodiscard]] const NodeType* find(std::string_view tag) const;
  /// What stands in for a stubbed node. It is not among the types.
  [[nodiscard]] const NodeType& stub() const { return *stub_; }
  /// By its name in definitions, which may also be the stub's, or that of the nodes that a game supplies.
  [[nodiscard]] const NodeType* find_compiled(std::string_view name) const;

  [[nodiscard]] std::span<const std::unique_ptr<const NodeType>> types() const { return types_; }
  [[nodiscard]] std::span<const TypeDecl* const> declarations() const { return declarations_; }

 private:
  template <class Type, class... Args>
  static std::unique_ptr<NodeType> make(Args&&... args) {
    auto type = std::make_unique<Type>(std::forward<Args>(args)...);
    if constexpr (requires { typename Type::Memory; }) type->memory_ = memory_type<typename Type::Memory>();
    return type;
  }

  void add_stock_nodes();

  bool adding_stock_ = false;
  std::unique_ptr<const NodeType> stub_;
  std::unique_ptr<const NodeType> hosted_;
  std::vector<std::unique_ptr<const NodeType>> types_;
  std::vector<const TypeDecl*> declarations_;
};

}  // namespace skulk
