#include "editors/model/tree/tree_controller.h"

#include <algorithm>

#include "editors/compiler/project/node_text.h"
#include "runtime/systems/nodes/priority.h"

namespace skulk {

TreeController::TreeController(const Project& project, History& history, Selection& selection, Handle tree)
    : tree(tree),
      project_(project),
      history_(history),
      selection_(selection),
      layout_(project, tree),
      subscription_(history.changed.subscribe([this](const Changes& changes, ChangeCause /*cause*/) {
        const auto is_here = [&](const Change& change) {
          return layout_.find(change.handle) != nullptr ||
                 project_.elements().is_within(change.handle, this->tree);
        };
        if (project_.elements().find(this->tree) != nullptr && std::ranges::any_of(changes, is_here))
          lay_out();
      })) {}

void TreeController::lay_out() {
  layout_ = {project_, tree, direction_, collapsed_};
  cancel();
  layout_changed();
}

void TreeController::set_direction(TreeDirection direction) {
  if (std::exchange(direction_, direction) != direction) lay_out();
}

void TreeController::toggle_collapsed(Handle node) {
  if (collapsed_.erase(node) == 0 && !project_[node].children.empty()) collapsed_.insert(node);
  lay_out();
}

void TreeController::show_at_most(std::size_t cards) {
  collapsed_.clear();
  std::size_t shown = 1;
  for (std::vector level{tree}; !level.empty();) {
    std::vector<Handle> next;
    for (const Handle node : level)
      next.insert(next.end(), project_[node].children.begin(), project_[node].children.end());
    shown += next.size();
    // Deeper levels too, so that expanding goes one at a time.
    if (shown > cards)
      std::ranges::copy_if(level, std::inserter(collapsed_, collapsed_.end()),
                           [&](Handle node) { return project_[node].children.size() > 1; });
    level = std::move(next);
  }
  lay_out();
}

void TreeController::uncover_selection() {
  const auto hides_it = [&](Handle node) {
    return std::ranges::any_of(selection_.handles(), [&](Handle selected) {
      return selected != node && project_.elements().is_within(selected, node);
    });
  };
  if (std::erase_if(collapsed_, hides_it) > 0) lay_out();
}

void TreeController::press(Vec2 point, bool extends_selection) {
  cancel();
  start_ = pointer_ = point;
  extends_selection_ = extends_selection;
  if (const Handle node = layout_.connector_at(point); node != Handle::none) {
    if (layout_[node].hidden > 0) return toggle_collapsed(node);
    held_ = node;
    gesture_ = Gesture::connect;
    return;
  }
  held_ = layout_.card_at(point);
  gesture_ = held_ == Handle::none                ? Gesture::box
             : held_ == tree || extends_selection ? Gesture::none
                                                  : Gesture::move;
  if (!extends_selection) {
    selection_.set({held_});
  } else if (held_ != Handle::none) {
    selection_.toggle(held_);
  }
}

void TreeController::move(Vec2 point) {
  constexpr float drag_threshold = 8;
  pointer_ = point;
  moved_ = gesture_ != Gesture::none && (moved_ || glm::distance(point, start_) > drag_threshold);
  slot_.reset();
  link_ = Handle::none;
  if (gesture() == Gesture::move) {
    link_ = layout_[held_].takes_children ? layout_.link_at(point) : Handle::none;
    if (project_.elements().is_within(link_, held_) || project_.elements().is_within(held_, link_))
      link_ = Handle::none;
    if (link_ == Handle::none) slot_ = layout_.slot_at(project_, point, held_);
    if (slot_ && !can_move_node(project_, held_, *slot_)) slot_.reset();
  } else if (gesture_ == Gesture::connect) {
    // Among the children, by how far across the pointer is.
    const auto before = std::ranges::count_if(project_[held_].children, [&](Handle child) {
      return !moved_ || glm::dot(layout_[child].box.centre() - point, layout_.across()) < 0;
    });
    slot_ = {held_, static_cast<std::size_t>(before)};
  }
  gesture_changed();
}

std::optional<Slot> TreeController::release() {
  move(pointer_);
  const std::optional<Slot> slot = slot_;
  const Handle link = link_;
  const Handle node = gesture_ == Gesture::move ? held_ : moved_ ? layout_.card_at(pointer_) : Handle::none;
  if (gesture() == Gesture::box) select_within_box();
  cancel();
  if (link != Handle::none) insert_on_link(node, link);
  if (!slot || node == Handle::none) return slot;
  move_to(node, *slot);
  return std::nullopt;
}

void TreeController::select_within_box() {
  std::vector<Handle> nodes = extends_selection_ ? selection_.handles() : std::vector<Handle>();
  for (const Card& card : layout_.cards()) {
    if (card.box.overlaps(Rect::between(start_, pointer_))) nodes.push_back(card.node);
  }
  selection_.set(nodes);
}

Result<> TreeController::change(std::string label,
                                const std::function<Result<std::vector<Handle>>(Transaction&)>& edit) {
  Result<std::vector<Handle>> result;
  history_.apply(std::move(label), [&](Transaction& transaction) { result = edit(transaction); });
  return result.map([&](const std::vector<Handle>& nodes) {
    selection_.set(nodes);
    uncover_selection();
  });
}

void TreeController::move_to(Handle node, Slot slot) {
  if (node == tree || !can_move_node(project_, node, slot)) return;
  std::ignore = change("Move node", [&](Transaction& edit) {
    move_node(edit, node, slot);
    return std::vector<Handle>{node};
  });
}

void TreeController::insert_on_link(Handle node, Handle below) {
  std::ignore = change("Move node", [&](Transaction& edit) {
    // A decorator goes alone, and its child stays behind.
    if (layout_[node].is_badge)
      edit.move(project_[node].children[0], project_[node].parent, project_.elements().index_in_parent(node));
    edit.move(node, project_[below].parent, Transaction::at_end);
    edit.move(node, project_[below].parent, project_.elements().index_in_parent(below));
    edit.move(below, node, Transaction::at_end);
    return std::vector<Handle>{node};
  });
}

void TreeController::drag_in(Vec2 point, NodeKind kind) {
  gesture_ = Gesture::drop;
  moved_ = true;
  pointer_ = point;
  link_ = Arity::of(kind).most > 0 ? layout_.link_at(point) : Handle::none;
  if (const Handle card = layout_.card_at(point);
      kind == NodeKind::decorator && card != Handle::none && card != tree)
    link_ = card;
  slot_ =
      link_ != Handle::none
          ? std::nullopt
          : std::optional(layout_.slot_at(project_, point, Handle::none).value_or(slot_on(project_, tree)));
  gesture_changed();
}

void TreeController::drop(const NodeChoice& type) {
  if (link_ != Handle::none) {
    selection_.set({link_});
    wrap_selected(type);
  } else if (slot_) {
    add(type, *slot_);
  }
}

bool TreeController::cancel() {
  const bool was_under_way = std::exchange(gesture_, Gesture::none) != Gesture::none;
  moved_ = false;
  held_ = link_ = Handle::none;
  slot_.reset();
  gesture_changed();
  return was_under_way;
}

void TreeController::add(const NodeChoice& type, Slot slot) {
  std::ignore = change("Add " + type.id,
                       [&](Transaction& edit) { return std::vector<Handle>{add_node(edit, slot, type)}; });
}

void TreeController::add(const NodeChoice& type) {
  const Handle target = selected_node() != Handle::none ? selected_node() : tree;
  std::ignore = change("Add " + type.id, [&](Transaction& edit) {
    return std::vector<Handle>{add_node_on(edit, target, type)};
  });
}

void TreeController::wrap_selected(const NodeChoice& type) {
  const std::vector<Handle> nodes = selected_branches();
  std::ignore = change("Wrap in " + type.id, [&](Transaction& edit) {
    std::vector<Handle> wrappers;
    for (const Handle node : nodes) {
      const bool joins = type.kind == NodeKind::control && !wrappers.empty() &&
                         project_[wrappers.back()].parent == project_[node].parent;
      if (joins) {
        edit.move(node, wrappers.back(), Transaction::at_end);
      } else {
        wrappers.push_back(wrap_node(edit, node, type));
      }
    }
    return wrappers;
  });
}

Result<> TreeController::replace_selected(const NodeChoice& type) {
  const Handle node = selected_node();
  if (node == Handle::none || node == tree) return failure("no node is selected; select one first");
  return change("Replace with " + type.id, [&](Transaction& edit) {
    return replace_node(edit, node, type).map([&] { return std::vector<Handle>{node}; });
  });
}

void TreeController::toggle_disabled() {
  const std::vector<Handle> nodes = selected_branches();
  const bool disables = !std::ranges::all_of(nodes, [&](Handle node) { return is_disabled(project_[node]); });
  history_.apply(disables ? "Disable" : "Enable", [&](Transaction& edit) {
    for (const Handle node : nodes) set_disabled(edit, node, disables);
  });
}

Result<> TreeController::extract_selected(std::string_view id) {
  const Handle node = selected_node();
  if (node == Handle::none || node == tree) return failure("no node is selected; select one first");
  return change("Extract subtree", [&](Transaction& edit) {
    return extract_subtree(edit, node, id).map([](Handle call) { return std::vector<Handle>{call}; });
  });
}

Result<> TreeController::paste(std::string_view text) {
  const Slot slot = slot_on(project_, selected_node() != Handle::none ? selected_node() : tree);
  return change("Paste", [&](Transaction& edit) { return paste_nodes(edit, text, slot); });
}

Handle TreeController::selected_node() const {
  return !selection_.empty() && layout_.find(selection_.handles().back()) != nullptr
             ? selection_.handles().back()
             : Handle::none;
}

std::vector<Handle> TreeController::selected_branches() const {
  std::vector<Handle> nodes;
  for (const Card& card : layout_.cards()) {
    if (card.node != tree && selection_.contains(card.node) &&
        (nodes.empty() || !project_.elements().is_within(card.node, nodes.back())))
      nodes.push_back(card.node);
  }
  return nodes;
}

std::vector<Handle> TreeController::abortable() const {
  const Handle node = selected_node();
  const auto* when =
      node == Handle::none ? nullptr : dynamic_cast<const nodes::When*>(project_.type_of(node));
  if (when == nullptr) return {};
  const nodes::When::Abort mode = project_[node][when->abort];
  std::vector<Handle> branches =
      nodes::When::aborts(mode, nodes::When::Abort::self) ? project_[node].children : std::vector<Handle>();
  const Element& parent = project_[project_[node].parent];
  if (nodes::When::aborts(mode, nodes::When::Abort::lower_priority) &&
      dynamic_cast<const nodes::Priority*>(project_.type_of(parent.handle)) != nullptr)
    branches.insert(branches.end(), std::ranges::find(parent.children, node) + 1, parent.children.end());
  return branches;
}

void TreeController::shift_selected(int places) {
  Handle node = selected_node();
  if (node == Handle::none || node == tree) return;
  // Its badges go with it.
  while (!layout_.has_link(layout_[node])) node = project_[node].parent;
  const Handle parent = project_[node].parent;
  const auto index = static_cast<std::ptrdiff_t>(project_.elements().index_in_parent(node)) +
                     (places > 0 ? places + 1 : places);
  if (index >= 0 && index <= std::ssize(project_[parent].children))
    move_to(node, {parent, static_cast<std::size_t>(index)});
}

void TreeController::outdent_selected() {
  const Handle node = selected_node();
  if (node == Handle::none || node == tree || project_[node].parent == tree) return;
  Handle above = project_[node].parent;
  while (!layout_.has_link(layout_[above])) above = project_[above].parent;
  move_to(node, {project_[above].parent, project_.elements().index_in_parent(above) + 1});
}

void TreeController::indent_selected() {
  const Handle node = selected_node();
  if (node == Handle::none || node == tree || project_.elements().index_in_parent(node) == 0) return;
  Handle before = project_[project_[node].parent].children[project_.elements().index_in_parent(node) - 1];
  while (layout_[before].is_badge) before = project_[before].children[0];
  move_to(node, {before, project_[before].children.size()});
}

void TreeController::walk(glm::ivec2 direction) {
  const Handle from = selected_node();
  if (from == Handle::none) return selection_.set({tree});
  const float onward = glm::dot(Vec2(direction), layout_.onward());
  Handle to = from;
  if (onward < 0 && from != tree) to = project_[from].parent;
  if (onward > 0 && !project_[from].children.empty()) to = project_[from].children.front();
  const auto top_of = [&](Handle node) {
    while (node != tree && !layout_.has_link(layout_[node])) node = project_[node].parent;
    return layout_.inlet(layout_[node]);
  };
  float least = infinity;
  for (const Card& card : layout_.cards()) {
    if (onward != 0 || !layout_.has_link(card)) continue;
    const Vec2 offset = layout_.inlet(card) - top_of(from);
    const float ahead = glm::dot(offset, Vec2(direction));
    if (glm::dot(offset, layout_.onward()) != 0 || ahead <= 0 || ahead >= least) continue;
    least = ahead;
    to = card.node;
  }
  selection_.set({to});
  uncover_selection();
}

std::string TreeController::hint() const {
  switch (gesture()) {
    case Gesture::box: return "Release to select the nodes in the box.";
    case Gesture::connect:
      return "Release on a node to make it a child, or on empty canvas to add one. Escape cancels.";
    case Gesture::move:
    case Gesture::drop:
      if (link_ != Handle::none)
        return fmt::format("Release to put it above {}. Escape cancels.", node_title(project_[link_]));
      if (!slot_) return "Drag beside a node, onto a parent, or onto a link. Escape cancels.";
      return fmt::format("Release to put it under {}. Escape cancels.", node_title(project_[slot_->parent]));
    case Gesture::none: break;
  }
  if (const Handle node = layout_.connector_at(pointer_); node != Handle::none)
    return layout_[node].hidden > 0 ? "Click to expand it." : "Click to add a child, or drag to connect one.";
  if (const Handle node = layout_.card_at(pointer_); node != Handle::none)
    return layout_[node].kind == NodeKind::subtree
               ? "Double-click to step into the subtree. Drag to move it."
               : "Click to select. Drag to reorder it, or to give it another parent. Space adds a node here.";
  if (layout_.link_at(pointer_) != Handle::none) return "Double-click to insert a node on this link.";
  return "Space adds a node. Drag a box to select, right mouse pans, the wheel zooms, F frames.";
}

}  // namespace skulk
