#include "editors/workbench/tree/tree_controller.h"

#include "editors/workbench/tree/node_text.h"

namespace skulk {

TreeController::TreeController(const Project& project, History& history, Selection& selection, Handle tree)
    : tree(tree),
      project_(project),
      history_(history),
      selection_(selection),
      layout_(lay_out_tree(project.elements(), tree)),
      subscription_(history.changed.subscribe([this](const Changes& changes, ChangeCause /*cause*/) {
        if (std::ranges::none_of(changes,
                                 [&](const Change& change) { return layout_.contains(change.handle); }))
          return;
        layout_ = lay_out_tree(project_.elements(), this->tree);
        cancel();
        layout_changed();
      })) {}

Handle TreeController::card_at(Vec2 point) const {
  for (const auto& [node, centre] : layout_) {
    if (glm::all(glm::lessThanEqual(glm::abs(point - centre), node_card_size / 2.0F))) return node;
  }
  return Handle::none;
}

Handle TreeController::connector_at(Vec2 point) const {
  constexpr float reach = 13;
  for (const auto& [node, centre] : layout_) {
    if (glm::distance(point, centre + Vec2(0, node_card_size.y / 2)) < reach &&
        takes_children(project_, node))
      return node;
  }
  return Handle::none;
}

void TreeController::press(Vec2 point, bool extends_selection) {
  cancel();
  start_ = pointer_ = point;
  extends_selection_ = extends_selection;
  if (held_ = connector_at(point); held_ != Handle::none) {
    gesture_ = Gesture::connect;
    return;
  }
  held_ = card_at(point);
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
  if (gesture() == Gesture::move) {
    slot_ = slot_at(project_, layout_, point, held_);
    if (slot_ && !can_move_node(project_, held_, *slot_)) slot_.reset();
  } else if (gesture_ == Gesture::connect) {
    // Among the children, by how far across the pointer is.
    const std::vector<Handle>& children = project_[held_].children;
    const auto before = std::ranges::count_if(
        children, [&](Handle child) { return !moved_ || layout_.at(child).x < point.x; });
    slot_ = {held_, static_cast<std::size_t>(before)};
  }
  gesture_changed();
}

std::optional<Slot> TreeController::release() {
  move(pointer_);
  const Gesture finished = gesture_;
  const std::optional<Slot> slot = slot_;
  const Handle node = finished == Gesture::move ? held_ : moved_ ? card_at(pointer_) : Handle::none;
  if (gesture() == Gesture::box) select_within_box();
  cancel();
  if (!slot) return std::nullopt;
  if (node == Handle::none) return slot;
  move_to(node, *slot);
  return std::nullopt;
}

void TreeController::select_within_box() {
  std::vector<Handle> nodes = extends_selection_ ? selection_.handles() : std::vector<Handle>();
  const Vec2 reach = (glm::abs(pointer_ - start_) + node_card_size) / 2.0F;
  for (const Handle node : project_.elements().subtree(tree)) {
    if (glm::all(glm::lessThan(glm::abs(layout_.at(node) - (start_ + pointer_) / 2.0F), reach)))
      nodes.push_back(node);
  }
  selection_.set(nodes);
}

void TreeController::move_to(Handle node, Slot slot) {
  if (node == tree || !can_move_node(project_, node, slot)) return;
  history_.apply("Move node", [&](Transaction& edit) { move_node(edit, node, slot); });
  selection_.set({node});
}

void TreeController::drag_in(Vec2 point) {
  gesture_ = Gesture::drop;
  moved_ = true;
  pointer_ = point;
  slot_ = slot_at(project_, layout_, point, Handle::none).value_or(slot_on(project_, tree));
  gesture_changed();
}

void TreeController::drop(const NodeType& type) {
  if (const Handle card = card_at(pointer_); card != Handle::none && type.kind == NodeKind::decorator) {
    selection_.set({card});
    add(type);
  } else if (slot_) {
    add(type, *slot_);
  }
}

bool TreeController::cancel() {
  const bool was_under_way = std::exchange(gesture_, Gesture::none) != Gesture::none;
  moved_ = false;
  held_ = Handle::none;
  slot_.reset();
  gesture_changed();
  return was_under_way;
}

void TreeController::add(const NodeType& type, Slot slot) {
  Handle node = Handle::none;
  history_.apply(fmt::format("Add {}", type.label()),
                 [&](Transaction& edit) { node = add_node(edit, slot, type); });
  selection_.set({node});
}

void TreeController::add(const NodeType& type) {
  const Handle target = selected_node() != Handle::none ? selected_node() : tree;
  Handle node = Handle::none;
  history_.apply(fmt::format("Add {}", type.label()),
                 [&](Transaction& edit) { node = add_node_on(edit, target, type); });
  selection_.set({node});
}

Handle TreeController::selected_node() const {
  return !selection_.empty() && layout_.contains(selection_.handles().back()) ? selection_.handles().back()
                                                                              : Handle::none;
}

void TreeController::shift_selected(int places) {
  const Handle node = selected_node();
  if (node == Handle::none) return;
  const Handle parent = project_[node].parent;
  const auto index = static_cast<std::ptrdiff_t>(project_.elements().index_in_parent(node)) +
                     (places > 0 ? places + 1 : places);
  if (index >= 0 && index <= std::ssize(project_[parent].children))
    move_to(node, {parent, static_cast<std::size_t>(index)});
}

void TreeController::walk(glm::ivec2 direction) {
  const Handle from = selected_node();
  Handle to = from == Handle::none ? tree : from;
  if (from != Handle::none && direction.y < 0 && from != tree) to = project_[from].parent;
  if (from != Handle::none && direction.y > 0 && !project_[from].children.empty())
    to = project_[from].children.front();
  float least = infinity;
  for (const auto& [node, centre] : layout_) {
    if (from == Handle::none || centre.y != layout_.at(from).y) continue;
    const float ahead = (centre.x - layout_.at(from).x) * static_cast<float>(direction.x);
    if (ahead <= 0 || ahead >= least) continue;
    least = ahead;
    to = node;
  }
  selection_.set({to});
}

std::string TreeController::hint() const {
  switch (gesture()) {
    case Gesture::box: return "Release to select the nodes in the box.";
    case Gesture::connect:
      return "Release on a node to make it a child, or on empty canvas to add one. Escape cancels.";
    case Gesture::move:
    case Gesture::drop:
      if (!slot_) return "Drag beside a node, or onto a parent. Escape cancels.";
      return fmt::format("Release to put it under {}. Escape cancels.", node_title(project_[slot_->parent]));
    case Gesture::none: break;
  }
  if (connector_at(pointer_) != Handle::none) return "Click to add a child, or drag to connect one.";
  if (card_at(pointer_) != Handle::none)
    return "Click to select. Drag to reorder it, or to give it another parent. Space adds a node here.";
  return "Space adds a node. Drag a box to select, right mouse pans, the wheel zooms, F frames.";
}

}  // namespace skulk
