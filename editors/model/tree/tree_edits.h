#pragma once

#include "core/editing/transaction.h"
#include "editors/compiler/project/node_text.h"
#include "editors/model/tree/node_choices.h"
#include "runtime/systems/behaviour/node_type.h"

namespace skulk {

/// A place among a node's children.
struct Slot {
  Handle parent = Handle::none;
  std::size_t index = 0;

  bool operator==(const Slot&) const = default;
};

/// Whether a node can have children. For an unknown node, its model or its XML form decides.
bool takes_children(const Project& project, Handle node);
/// The slot for a node dropped on `node`: its last child if it takes children, or else its next sibling.
Slot slot_on(const Project& project, Handle node);

/// Adds a node with its required ports filled in. If the parent's only child slot is taken, a new node that
/// takes children adopts that child, and a new leaf joins the child under a Sequence.
Handle add_node(Transaction& edit, Slot slot, const NodeChoice& type);
/// Puts a new node between a node and its parent.
Handle wrap_node(Transaction& edit, Handle node, const NodeChoice& type);
/// Adds a node to a tree where a designer who chose `target` would expect it: a decorator wraps the target.
Handle add_node_on(Transaction& edit, Handle target, const NodeChoice& type);

bool can_move_node(const Project& project, Handle node, Slot slot);
/// The slot's index counts the children as they are before the move.
void move_node(Transaction& edit, Handle node, Slot slot);
Handle duplicate_node(Transaction& edit, Handle node);
/// Removes a node with all below it, except that a decorator's child takes its place.
void remove_node(Transaction& edit, Handle node);

/// Gives a node another type. It keeps its label, conditions and children, and the ports that both types
/// have.
Result<> replace_node(Transaction& edit, Handle node, const NodeChoice& type);
void set_disabled(Transaction& edit, Handle node, bool disabled);
/// Moves a node into a new tree of its file, and gives the SubTree node that takes its place.
Result<Handle> extract_subtree(Transaction& edit, Handle node, std::string_view id);
Result<Handle> add_tree(Transaction& edit, const Document& file, std::string_view id);
/// Adds the nodes in an XML fragment, or those of the first tree in a whole file's text.
Result<std::vector<Handle>> paste_nodes(Transaction& edit, std::string_view text, Slot slot);

}  // namespace skulk
