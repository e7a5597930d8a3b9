#pragma once

#include <unordered_map>
#include <unordered_set>

#include "editors/model/base/rect.h"
#include "editors/model/tree/tree_edits.h"

namespace skulk {

enum class TreeDirection : std::uint8_t { down, right };

/// One node as it is drawn.
struct Card {
  Handle node = Handle::none;
  Handle parent = Handle::none;
  NodeKind kind = NodeKind::control;
  Rect box;
  Rect note;  ///< The box for the node's comment, above the card. Empty if there is no comment.
  std::string label;
  std::string sentence;
  std::string comment;
  std::string role;        ///< The node's role in its parent, such as "else".
  std::size_t order = 0;   ///< The node's place in execution order, from 1.
  std::size_t hidden = 0;  ///< How many nodes it hides by being collapsed.
  bool is_badge = false;   ///< A decorator, which sits on its child.
  bool takes_children = false;
  bool is_games = false;     ///< The host game implements the node.
  bool is_disabled = false;  ///< The node, or one of its ancestors, is disabled.
};

/// A tidy tree: subtrees are as close as their outlines allow, and a parent stands at the middle of its
/// children.
class TreeLayout {
 public:
  static constexpr float card_width = 184;

  TreeLayout(const Project& project, Handle tree, TreeDirection direction = TreeDirection::down,
             const std::unordered_set<Handle>& collapsed = {});

  /// In the order of the file, so a parent comes before its children.
  [[nodiscard]] const std::vector<Card>& cards() const { return cards_; }
  /// Null for a node that is not shown.
  [[nodiscard]] const Card* find(Handle node) const;
  [[nodiscard]] const Card& operator[](Handle node) const { return cards_[indices_.at(node)]; }
  [[nodiscard]] Rect bounds() const { return bounds_; }
  /// Unit vectors: `onward` from a parent towards its children, and `across` from a child towards its later
  /// siblings.
  [[nodiscard]] Vec2 onward() const { return direction_ == TreeDirection::down ? Vec2(0, 1) : Vec2(1, 0); }
  [[nodiscard]] Vec2 across() const { return {onward().y, onward().x}; }

  /// Where the links to its children leave a card, and where the one from its parent arrives.
  [[nodiscard]] Vec2 outlet(const Card& card) const {
    return card.box.centre() + onward() * card.box.size() / 2.0F;
  }
  [[nodiscard]] Vec2 inlet(const Card& card) const;
  /// Whether a line joins the card to its parent. A decorator that is drawn as a badge on it needs no line.
  [[nodiscard]] bool has_link(const Card& card) const {
    return find(card.parent) != nullptr && !(*this)[card.parent].is_badge;
  }

  [[nodiscard]] Handle card_at(Vec2 point) const;
  [[nodiscard]] Handle connector_at(Vec2 point) const;
  /// The node whose link from its parent passes through a point. The stretch that siblings share does not
  /// count.
  [[nodiscard]] Handle link_at(Vec2 point) const;
  /// The slot that lies at a point, if any. `moving` and what is below it are passed over.
  [[nodiscard]] std::optional<Slot> slot_at(const Project& project, Vec2 point, Handle moving) const;

 private:
  /// A card with the badges on it.
  struct Stack;
  Stack add_stack(const Project& project, const TreeCatalogue& catalogue, Handle top,
                  const std::unordered_set<Handle>& collapsed, std::size_t depth);
  /// Spaces out a subtree's children. Returns each row's least and greatest offset across, the deepest row
  /// first.
  std::vector<Vec2> spread(Stack& stack) const;
  void place(const Stack& stack, float middle, std::size_t depth);

  TreeDirection direction_;
  std::vector<Card> cards_;
  std::unordered_map<Handle, std::size_t> indices_;
  std::vector<float> rows_;  ///< Each row's thickness at first, later replaced by its starting offset.
  std::size_t nodes_ = 0;
  Rect bounds_;
};

}  // namespace skulk
