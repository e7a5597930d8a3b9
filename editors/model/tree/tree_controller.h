#pragma once

#include "core/editing/history.h"
#include "editors/model/base/selection.h"
#include "editors/model/tree/tree_layout.h"

namespace skulk {

/// What the mouse and the keys do on a tree's canvas. It knows no window: it gets points of the layout.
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
  /// Gives a slot if a connection was let go over nothing, so that a node can be offered for it.
  std::optional<Slot> release();
  /// A new node is being dragged in from the palette.
  void drag_in(Vec2 point, NodeKind kind);
  void drop(const NodeChoice& type);
  /// False if no gesture was under way.
  bool cancel();

  void add(const NodeChoice& type, Slot slot);
  /// On the selected node, or else on the root.
  void add(const NodeChoice& type);
  /// Puts a new parent over the selected node, and over its selected siblings too if that has room.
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

  /// The last selected, if it is in this tree.
  [[nodiscard]] Handle selected_node() const;
  /// The selected nodes that lie under no other selected one, in the order of the file.
  [[nodiscard]] std::vector<Handle> selected_branches() const;
  /// The branches that the selected When can halt.
  [[nodiscard]] std::vector<Handle> abortable() const;

  [[nodiscard]] std::string hint() const;
  [[nodiscard]] Gesture gesture() const { return moved_ ? gesture_ : Gesture::none; }
  /// The node that is being moved, or connected from.
  [[nodiscard]] Handle held() const { return held_; }
  /// Where a release would put a node now: in a slot, or else on the link above this node.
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
  /// One undo step, after which the nodes that it gives are selected.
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
