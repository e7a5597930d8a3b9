#include "editors/workbench/tree/tree_edits.h"

#include <algorithm>

#include "core/assets/tree_types.h"
#include "editors/workbench/compile/tree_compiler.h"
#include "editors/workbench/tree/tree_layout.h"

namespace skulk {
namespace {

std::size_t room_in(const Project& project, Handle node) {
  const TypeDecl* type = project.type_of(node);
  if (const auto* known = dynamic_cast<const NodeType*>(type)) return capacity_of(known->kind);
  const Element& element = project[node];
  if (type == &tree_type || element.tag == "Decorator") return 1;
  return capacity_of(element.children.empty() && element.tag != "Control" ? NodeKind::action
                                                                          : NodeKind::control);
}

Slot slot_of(const Project& project, Handle node) {
  return {project[node].parent, project.elements().index_in_parent(node)};
}

Handle insert_node(Transaction& edit, Slot slot, const NodeType& type) {
  const Handle node = edit.insert(slot.parent, slot.index, type.facts.tag);
  for (const PropertyDecl* port : type.properties()) {
    if (port->facts.required && !port->facts.fallback.empty())
      edit.set_text(node, port->name, port->facts.fallback);
  }
  return node;
}

/// The same place, once there is room in it.
Slot with_room(Transaction& edit, Slot slot) {
  const std::vector<Handle> children = edit.project()[slot.parent].children;
  if (children.size() < room_in(edit.project(), slot.parent)) return slot;
  const Handle sequence = edit.insert(slot.parent, 0, "Sequence");
  for (const Handle child : children) edit.move(child, sequence, Transaction::at_end);
  return {sequence, slot.index};
}

}  // namespace

bool takes_children(const Project& project, Handle node) {
  return room_in(project, node) > 0;
}

Slot slot_on(const Project& project, Handle node) {
  // The root stands for its top node, if that has room.
  const std::vector<Handle>& children = project[node].children;
  if (children.size() == 1 && room_in(project, node) == 1 && room_in(project, children[0]) > 1)
    return slot_on(project, children[0]);
  if (takes_children(project, node)) return {node, children.size()};
  return {project[node].parent, project.elements().index_in_parent(node) + 1};
}

std::optional<Slot> slot_at(const Project& project, const std::unordered_map<Handle, Vec2>& layout,
                            Vec2 point, Handle moving) {
  // Each card offers the places to its left and right, and the one below it.
  const Vec2 pitch = node_card_size + node_card_gap;
  std::optional<Slot> best;
  std::pair<float, Handle> least{pitch.x * 1.2F, Handle::none};
  for (const auto& [node, centre] : layout) {
    if (project.elements().is_within(node, moving)) continue;
    const auto offer = [&, node = node](Vec2 place, const auto& slot) {
      const std::pair distance{glm::length((point - place) * Vec2(1, 1.8F)), node};
      if (distance >= least) return;
      least = distance;
      best = slot();
    };
    const Handle card = node;
    if (takes_children(project, card))
      offer(centre + Vec2(0, node_card_size.y / 4), [&] { return slot_on(project, card); });
    if (takes_children(project, card) && project[card].children.empty())
      offer(centre + Vec2(0, pitch.y), [&] { return Slot{card, 0}; });
    if (!layout.contains(project[card].parent)) continue;
    offer(centre - Vec2(pitch.x * 0.45F, 0), [&] { return slot_of(project, card); });
    offer(centre + Vec2(pitch.x * 0.45F, 0),
          [&] { return Slot{project[card].parent, slot_of(project, card).index + 1}; });
  }
  return best;
}

Handle wrap_node(Transaction& edit, Handle node, const NodeType& type) {
  const Handle wrapper = insert_node(edit, slot_of(edit.project(), node), type);
  edit.move(node, wrapper, 0);
  return wrapper;
}

Handle add_node(Transaction& edit, Slot slot, const NodeType& type) {
  const std::vector<Handle>& children = edit.project()[slot.parent].children;
  const bool is_full = children.size() >= room_in(edit.project(), slot.parent);
  if (is_full && children.size() == 1 && capacity_of(type.kind) > 0)
    return wrap_node(edit, children[0], type);
  return insert_node(edit, with_room(edit, slot), type);
}

Handle add_node_on(Transaction& edit, Handle target, const NodeType& type) {
  const Project& project = edit.project();
  const bool is_root = project.type_of(target) == &tree_type;
  if (type.kind != NodeKind::decorator) return add_node(edit, slot_on(project, target), type);
  return is_root ? add_node(edit, {target, 0}, type) : wrap_node(edit, target, type);
}

bool can_move_node(const Project& project, Handle node, Slot slot) {
  const Slot now = slot_of(project, node);
  const bool stays = slot.parent == now.parent && (slot.index == now.index || slot.index == now.index + 1);
  return !stays && !project.elements().is_within(slot.parent, node) && takes_children(project, slot.parent);
}

void move_node(Transaction& edit, Handle node, Slot slot) {
  const Slot now = slot_of(edit.project(), node);
  if (slot.parent != now.parent) {
    slot = with_room(edit, slot);
  } else if (slot.index > now.index) {
    --slot.index;
  }
  edit.move(node, slot.parent, slot.index);
}

Handle duplicate_node(Transaction& edit, Handle node) {
  const Slot now = slot_of(edit.project(), node);
  const Slot slot = with_room(edit, {now.parent, now.index + 1});
  return edit.insert_copy(slot.parent, slot.index, edit.project().elements(), node);
}

void remove_node(Transaction& edit, Handle node) {
  const Project& project = edit.project();
  if (room_in(project, node) == 1 && project[node].children.size() == 1) {
    const Slot slot = slot_of(project, node);
    edit.move(project[node].children[0], slot.parent, slot.index + 1);
  }
  edit.remove(node);
}

}  // namespace skulk
