#pragma once

#include "editors/workbench/selection.h"
#include "editors/workbench/tree/tree_edits.h"
#include "editors/workbench/tree/tree_layout.h"

namespace skulk {

/// What the mouse does on a tree's canvas. It knows no window: it gets points of the layout.
class TreeController {
 public:
  enum class Gesture : std::uint8_t { none, box, move, connect, drop };

  TreeController(const Project& project, History& history, Selection& selection, Handle tree);

  [[nodiscard]] const std::unordered_map<Handle, Vec2>& layout() const { return layout_; }
  [[nodiscard]] Handle card_at(Vec2 point) const;
  /// The node whose connector, at the bottom of its card, lies here.
  [[nodiscard]] Handle connector_at(Vec2 point) const;

  void press(Vec2 point, bool extends_selection);
  void move(Vec2 point);
  /// Gives a slot if a connection was let go over nothing, so that a node can be offered for it.
  std::optional<Slot> release();
  /// A new node is being dragged in from the palette.
  void drag_in(Vec2 point);
  void drop(const NodeType& type);
  /// False if no gesture was under way.
  bool cancel();

  void add(const NodeType& type, Slot slot);
  /// On the selected node, or else on the root.
  void add(const NodeType& type);
  /// Moves the selected node among its siblings.
  void shift_selected(int places);
  /// Selects the parent, the first child, or a neighbour in the same row.
  void walk(glm::ivec2 direction);

  [[nodiscard]] std::string hint() const;
  [[nodiscard]] Gesture gesture() const { return moved_ ? gesture_ : Gesture::none; }
  /// The node that is being moved, or connected from.
  [[nodiscard]] Handle held() const { return held_; }
  /// Where a release would put a node now.
  [[nodiscard]] const std::optional<Slot>& slot() const { return slot_; }
  [[nodiscard]] Vec2 start() const { return start_; }
  [[nodiscard]] Vec2 pointer() const { return pointer_; }

  const Handle tree;
  Signal<> layout_changed;
  Signal<> gesture_changed;

 private:
  [[nodiscard]] Handle selected_node() const;
  void select_within_box();
  void move_to(Handle node, Slot slot);

  const Project& project_;
  History& history_;
  Selection& selection_;
  std::unordered_map<Handle, Vec2> layout_;
  Gesture gesture_ = Gesture::none;
  bool moved_ = false;
  bool extends_selection_ = false;
  Handle held_ = Handle::none;
  std::optional<Slot> slot_;
  Vec2 start_{};
  Vec2 pointer_{};
  Subscription subscription_;
};

}  // namespace skulk
