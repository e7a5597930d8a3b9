#pragma once

#include <memory>
#include <span>

#include "runtime/systems/behaviour/node_type.h"

namespace skulk {

template <class Type, class... Args>
std::unique_ptr<NodeType> make_node_type(Args... args);

/// The node types that trees can use.
class NodeLibrary {
 public:
  /// Registers Skulk's built-in nodes.
  NodeLibrary();

  /// Registers a node type. The caller must include memory_type.h.
  template <class Type, class... Args>
  void add(Args... args) {
    insert(make_node_type<Type>(args...), types_.size());
  }

  [[nodiscard]] const NodeType* find(std::string_view tag) const;
  /// The type that replaces a stubbed node in a dry run. It is not in types().
  [[nodiscard]] const NodeType& stub() const { return *stub_; }
  /// Finds a type by its name in Definitions::node_types. Unlike find, it also knows the stub and the type
  /// for game nodes.
  [[nodiscard]] const NodeType* find_compiled(std::string_view name) const;

  [[nodiscard]] std::span<const std::unique_ptr<const NodeType>> types() const { return types_; }
  [[nodiscard]] std::span<const TypeDecl* const> declarations() const { return declarations_; }

 private:
  void insert(std::unique_ptr<NodeType> type, std::size_t place);
  void add_nodes_of_mechanics();
  void add_stock_nodes();

  bool adding_stock_ = false;
  std::unique_ptr<const NodeType> stub_;
  std::unique_ptr<const NodeType> hosted_;
  std::vector<std::unique_ptr<const NodeType>> types_;
  std::vector<const TypeDecl*> declarations_;
};

}  // namespace skulk
