#include "editors/model/tree/tree_edits.h"

#include <algorithm>

#include "core/assets/tree_types.h"
#include "core/assets/xml_file.h"
#include "core/editing/behaviour_naming.h"
#include "editors/compiler/brains/port_compiler.h"
#include "editors/model/tree/tree_layout.h"

namespace skulk {
namespace {

std::size_t room_in(const Project& project, Handle node) {
  const TypeDecl* type = project.type_of(node);
  if (type == &tree_type) return 1;
  const auto* known = dynamic_cast<const NodeType*>(type);
  return Arity::of(known != nullptr
                       ? known->kind
                       : kind_of_node(project, TreeCatalogue(project, project.document_of(node)), node))
      .most;
}

void fill_required_ports(Transaction& edit, Handle node, const NodeChoice& choice) {
  if (choice.kind == NodeKind::subtree) {
    edit.set_text(node, "ID", choice.id);
    if (declared_keys(edit.project(), choice.source).empty()) edit.set_text(node, "_autoremap", "true");
  }
  for (const PropertyDecl* port :
       choice.type != nullptr ? choice.type->properties() : std::span<const PropertyDecl* const>()) {
    if (port->facts.required && !port->facts.default_value.empty() && !edit.project()[node].text(port->name))
      edit.set_text(node, port->name, port->facts.default_value);
  }
  introduce(edit, edit.project().document_of(node), choice);
}

std::string_view tag_of(const NodeChoice& choice) {
  return choice.kind == NodeKind::subtree ? std::string_view("SubTree") : choice.id;
}

Slot slot_of(const Project& project, Handle node) {
  return {project[node].parent, project.elements().index_in_parent(node)};
}

Handle insert_node(Transaction& edit, Slot slot, const NodeChoice& type) {
  const Handle node = edit.insert(slot.parent, slot.index, tag_of(type));
  fill_required_ports(edit, node, type);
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

Handle wrap_node(Transaction& edit, Handle node, const NodeChoice& type) {
  const Handle wrapper = insert_node(edit, slot_of(edit.project(), node), type);
  edit.move(node, wrapper, 0);
  return wrapper;
}

Handle add_node(Transaction& edit, Slot slot, const NodeChoice& type) {
  const std::vector<Handle>& children = edit.project()[slot.parent].children;
  const bool is_full = children.size() >= room_in(edit.project(), slot.parent);
  if (is_full && children.size() == 1 && Arity::of(type.kind).most > 0)
    return wrap_node(edit, children[0], type);
  return insert_node(edit, with_room(edit, slot), type);
}

Handle add_node_on(Transaction& edit, Handle target, const NodeChoice& type) {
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

Result<> replace_node(Transaction& edit, Handle node, const NodeChoice& type) {
  const Element old = edit.project()[node];
  if (old.children.size() > Arity::of(type.kind).most)
    return failure("{} has no room for its {}; move them first", type.id,
                   counted(old.children.size(), "child node"));
  for (const Attribute& attribute : old.attributes) {
    const bool is_common =
        attribute.name == "name" || (attribute.name.starts_with('_') && attribute.name != "_autoremap");
    if (!is_common && (type.type == nullptr || type.type->find(attribute.name) == nullptr))
      edit.unset(node, attribute.name);
  }
  edit.set_tag(node, tag_of(type));
  fill_required_ports(edit, node, type);
  return {};
}

void set_disabled(Transaction& edit, Handle node, bool disabled) {
  if (is_disabled(edit.project()[node]) == disabled) return;
  const std::string skip(trim(edit.project()[node].text("_skipIf").value_or("")));
  if (disabled) {
    edit.set_text(node, "_skipIf", skip.empty() ? "true" : fmt::format("{}{})", disabling_start, skip));
  } else if (skip == "true") {
    edit.unset(node, "_skipIf");
  } else {
    edit.set_text(node, "_skipIf",
                  skip.substr(disabling_start.size(), skip.size() - disabling_start.size() - 1));
  }
}

Result<Handle> add_tree(Transaction& edit, const Document& file, std::string_view id) {
  const Project& project = edit.project();
  if (const Result<> fine = check_tree_id(project, file, id); !fine) return tl::unexpected(fine.error());
  const std::vector<Handle> trees = children_of(project, file.root(), tree_type);
  // The one tree that was there stays the one that agents run.
  if (trees.size() == 1 && !project[file.root()].text(tree_file_type.main_tree.name)) {
    if (id_of(project, trees[0]).empty())
      edit.set(trees[0], tree_type.id, trim(id) == "Main" ? "First" : "Main");
    edit.set(file.root(), tree_file_type.main_tree, id_of(project, trees[0]));
  }
  const Handle tree = edit.insert(
      file.root(), trees.empty() ? Transaction::at_end : project.elements().index_in_parent(trees.back()) + 1,
      tree_type.facts.tag);
  edit.set(tree, tree_type.id, std::string(trim(id)));
  return tree;
}

Result<Handle> extract_subtree(Transaction& edit, Handle node, std::string_view id) {
  return add_tree(edit, edit.project().document_of(node), id).map([&](Handle tree) {
    const Handle call =
        insert_node(edit, slot_of(edit.project(), node), {std::string(trim(id)), NodeKind::subtree, tree});
    edit.move(node, tree, 0);
    return call;
  });
}

Result<std::vector<Handle>> paste_nodes(Transaction& edit, std::string_view text, Slot slot) {
  ElementStore store;
  auto file = read_document(DocumentKind::tree, text, store);
  if (!file) file = read_xml(fmt::format("<root>{}</root>", text), store);
  if (!file) return failure("the clipboard holds no nodes; {}", file.error().message);
  std::vector<Handle> nodes = store[file->root].children;
  if (const auto tree = std::ranges::find(nodes, tree_type.facts.tag,
                                          [&](Handle each) { return std::string_view(store[each].tag); });
      tree != nodes.end())
    nodes = store[*tree].children;
  if (nodes.empty() || store[nodes[0]].tag == "level" || store[nodes[0]].tag == "scxml" ||
      chart_type.child_type(store[nodes[0]].tag) != nullptr)
    return failure("the clipboard holds no nodes; copy some first");
  const Project& project = edit.project();
  std::vector<Handle> copies;
  for (const Handle node : nodes) {
    slot = with_room(edit, slot);
    copies.push_back(edit.insert_copy(slot.parent, slot.index++, store, node));
    for (const Handle each : project.elements().subtree(copies.back())) {
      if (const auto* type = dynamic_cast<const NodeType*>(project.type_of(each));
          type != nullptr && !type->is_stock)
        introduce(edit, project.document_of(each), *type);
    }
  }
  return copies;
}

}  // namespace skulk
