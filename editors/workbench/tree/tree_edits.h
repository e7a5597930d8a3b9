#pragma once

#include "core/editing/transaction.h"
#include "runtime/behaviour/node_type.h"

namespace skulk {

/// A place among a node's children.
struct Slot {
  Handle parent = Handle::none;
  std::size_t index = 0;

  bool operator==(const Slot&) const = default;
};

/// Whether nodes can hang below this one. A node that Skulk does not know is taken at its word.
bool takes_children(const Project& project, Handle node);
/// Where a node goes when it is put "on" another: last under one that takes children, and after one that does
/// not.
Slot slot_on(const Project& project, Handle node);
/// The slot that lies at a point of the layout, if any. `moving` and what is below it are passed over.
std::optional<Slot> slot_at(const Project& project, const std::unordered_map<Handle, Vec2>& layout,
                            Vec2 point, Handle moving);

/// Adds a node with its required ports filled in. Where the parent holds only one child and has it, a new
/// parent node takes that child over, and a new leaf joins it under a Sequence.
Handle add_node(Transaction& edit, Slot slot, const NodeType& type);
/// Puts a new node between a node and its parent.
Handle wrap_node(Transaction& edit, Handle node, const NodeType& type);
/// Adds a node to a tree where a designer who chose `target` would expect it: a decorator wraps the target.
Handle add_node_on(Transaction& edit, Handle target, const NodeType& type);

bool can_move_node(const Project& project, Handle node, Slot slot);
/// The slot's index counts the children as they are before the move.
void move_node(Transaction& edit, Handle node, Slot slot);
Handle duplicate_node(Transaction& edit, Handle node);
/// Removes a node with all below it, except that a decorator's child takes its place.
void remove_node(Transaction& edit, Handle node);

}  // namespace skulk
