#pragma once

#include "core/editing/history.h"
#include "editors/model/base/selection.h"
#include "editors/model/tree/tree_layout.h"

namespace skulk {

/// Handles the mouse and the keys for a tree's canvas. It has no UI dependency: points are in layout space.
class TreeController {
 public:
  enum class Gesture : std::uint8_t { none, box, move, connect, drop };

  TreeController(const Project& project, History& history, Selection& selection, Handle tree);

  [[nodiscard]] const TreeLayout& layout() const { return layout_; }
  [[nodiscard]] TreeDirection direction() const { return direction_; }
  void set_direction(TreeDirection direction);
  void toggle_collapsed(Handle node);
  /// Shows as many whole levels as fit in this many cards, and collapses what lies below.
  void show_at_most(std::size_t cards);
  /// Expands whatever hides the selection.
  void uncover_selection();

  void press(Vec2 point, bool extends_selection);
  void move(Vec2 point);
  /// Returns a slot if a connection was released over empty space, so that the caller can offer a node for
  /// it.
  std::optional<Slot> release();
  /// A new node is being dragged in from the palette.
  void drag_in(Vec2 point, NodeKind kind);
  void drop(const NodeChoice& type);
  /// False if no gesture was under way.
  bool cancel();

  void add(const NodeChoice& type, Slot slot);
  /// Adds a node on the selected node, or else on the root.
  void add(const NodeChoice& type);
  /// Wraps each selected branch in a new node. Selected siblings share one wrapper if it is a control node.
  void wrap_selected(const NodeChoice& type);
  Result<> replace_selected(const NodeChoice& type);
  void toggle_disabled();
  Result<> extract_selected(std::string_view id);
  Result<> paste(std::string_view text);
  /// Moves the selected node among its siblings.
  void shift_selected(int places);
  /// Moves the selected node out of its parent, or into the sibling before it.
  void outdent_selected();
  void indent_selected();
  /// Selects the parent, the first child, or a neighbour, whichever lies that way on the screen.
  void walk(glm::ivec2 direction);

  /// The last selected node, if it is in this tree.
  [[nodiscard]] Handle selected_node() const;
  /// The selected nodes that lie under no other selected one, in the order of the file.
  [[nodiscard]] std::vector<Handle> selected_branches() const;
  /// The branches that the selected When can halt.
  [[nodiscard]] std::vector<Handle> abortable() const;

  [[nodiscard]] std::string hint() const;
  [[nodiscard]] Gesture gesture() const { return moved_ ? gesture_ : Gesture::none; }
  /// The node that is being moved, or connected from.
  [[nodiscard]] Handle held() const { return held_; }
  /// Where a release would put a node now: in `slot`, or else on the link above the node `link`.
  [[nodiscard]] const std::optional<Slot>& slot() const { return slot_; }
  [[nodiscard]] Handle link() const { return link_; }
  [[nodiscard]] Vec2 start() const { return start_; }
  [[nodiscard]] Vec2 pointer() const { return pointer_; }

  const Handle tree;
  Signal<> layout_changed;
  Signal<> gesture_changed;

 private:
  void lay_out();
  void select_within_box();
  void move_to(Handle node, Slot slot);
  void insert_on_link(Handle node, Handle below);
  /// Applies `edit` as one undo step, and selects the nodes that it returns.
  Result<> change(std::string label, const std::function<Result<std::vector<Handle>>(Transaction&)>& edit);

  const Project& project_;
  History& history_;
  Selection& selection_;
  TreeDirection direction_ = TreeDirection::down;
  std::unordered_set<Handle> collapsed_;
  TreeLayout layout_;
  Gesture gesture_ = Gesture::none;
  bool moved_ = false;
  bool extends_selection_ = false;
  Handle held_ = Handle::none;
  Handle link_ = Handle::none;
  std::optional<Slot> slot_;
  Vec2 start_{};
  Vec2 pointer_{};
  Subscription subscription_;
};

}  // namespace skulk
