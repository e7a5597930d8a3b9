#pragma once

#include "core/assets/behaviour_lookup.h"
#include "core/editing/transaction.h"
#include "runtime/world/node_library.h"

namespace skulk {

/// Something that can be added to a tree: one of Skulk's nodes, a node that a model describes, or a subtree.
struct NodeChoice {
  NodeChoice(const NodeType& type)
      : id(type.facts.tag), kind(type.kind), type(&type) {}  // NOLINT(*-explicit-*)
  NodeChoice(std::string id, NodeKind kind, Handle source) : id(std::move(id)), kind(kind), source(source) {}

  std::string id;
  NodeKind kind;
  const NodeType* type = nullptr;
  Handle source = Handle::none;  ///< The model, or the tree.
  bool is_games = false;         ///< The host game implements the node.

  [[nodiscard]] std::string_view icon() const {
    return type != nullptr             ? type->facts.icon
           : kind == NodeKind::subtree ? "tree"
           : is_games                  ? "game"
                                       : "unknown";
  }
  [[nodiscard]] std::string help(const Project& project) const;
  /// Words that a search should find it by: its help, and what other tools and designers call it.
  [[nodiscard]] std::string search_words(const Project& project) const;
  /// Empty unless it differs.
  [[nodiscard]] std::string_view name_in_unreal() const;
  /// A unique key for the choice, used in drag and drop.
  [[nodiscard]] std::string key() const { return fmt::format("{}:{}", static_cast<int>(kind), id); }
};

/// The nodes on offer, sorted by kind and name. Given a tree, they include its file's models, the game's
/// nodes and the project's other trees.
std::vector<NodeChoice> node_choices(const Project& project, const NodeLibrary& library, Handle tree);

/// A node's kind, from its type, its model, or else how it is written.
NodeKind kind_of_node(const Project& project, const TreeCatalogue& catalogue, Handle node);

/// The file's model with this tag and ID, which is added if it has none.
Handle ensure_model(Transaction& edit, const Document& file, std::string_view tag, const std::string& id);
/// Adds to a file what other tools need to read a node: a model for a built-in node, or an include for a
/// subtree or a game's node.
void introduce(Transaction& edit, const Document& file, const NodeChoice& choice);

}  // namespace skulk
