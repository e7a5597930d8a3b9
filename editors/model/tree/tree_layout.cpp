#include "editors/model/tree/tree_layout.h"

#include <algorithm>

#include "editors/compiler/project/node_text.h"

namespace skulk {

struct TreeLayout::Stack {
  std::size_t first_card = 0;
  std::size_t end_card = 0;
  Vec2 size{};
  float offset = 0;  ///< Across, from its parent.
  std::vector<Stack> children;
};

namespace {

constexpr float sibling_gap = 14;
constexpr float row_gap = 50;

float height_of_text(std::string_view text, float width, float most_lines) {
  // Words wrap, which leaves some of each line empty.
  const float length = text_width(text);
  return text.empty() ? 0
                      : text_line_height *
                            std::min(length <= width ? 1 : std::ceil(length / (width * 0.86F)), most_lines);
}

std::string role_in_words(const Project& project, const Element& node) {
  const auto* type = dynamic_cast<const NodeType*>(project.type_of(node.parent));
  const Element& parent = project[node.parent];
  // Only nodes with few children, or one special child, have roles.
  if (type == nullptr || (parent.children.size() > 8 && parent.children.back() != node.handle)) return "";
  const std::string_view role =
      type->role_of(project.elements().index_in_parent(node.handle), parent.children.size());
  return type->find(role) != nullptr ? fmt::format("= {}", parent.text(role).value_or("…"))
                                     : std::string(role);
}

}  // namespace

TreeLayout::TreeLayout(const Project& project, Handle tree, TreeDirection direction,
                       const std::unordered_set<Handle>& collapsed)
    : direction_(direction) {
  Stack root = add_stack(project, TreeCatalogue(project, project.document_of(tree)), tree, collapsed, 0);
  spread(root);
  float start = 0;
  for (float& row : rows_)
    start += std::exchange(row, start) + row_gap + (direction == TreeDirection::right ? 14.0F : 0.0F);
  place(root, 0, 0);
}

TreeLayout::Stack TreeLayout::add_stack(const Project& project, const TreeCatalogue& catalogue, Handle top,
                                        const std::unordered_set<Handle>& collapsed, std::size_t depth) {
  Stack stack{.first_card = cards_.size(), .size = {card_width, 0}};
  const auto pile = [&](float height) {
    return Rect::sized({0, std::exchange(stack.size.y, stack.size.y + height)}, {card_width, height});
  };
  const Element* node = &project[top];
  for (;; node = &project[node->children[0]]) {
    const bool is_root = cards_.empty();
    Card card{.node = node->handle,
              .parent = node->parent,
              .sentence = sentence_of(project, node->handle),
              .comment = node_comment(*node),
              .order = nodes_++,
              .takes_children = true};
    if (!is_root) {
      card.kind = kind_of_node(project, catalogue, node->handle);
      card.is_games = project.type_of(node->handle) == nullptr &&
                      is_games_model(project, catalogue.model(node_id(*node)));
      card.label = node->text("name") ? node_caption(project, node->handle) : "";
      if (lower_case(replace_all(card.sentence, " ", "")) == lower_case(card.label)) card.label.clear();
      card.role = role_in_words(project, *node);
      card.takes_children = Arity::of(card.kind).most > 0;
      card.is_disabled = is_disabled(*node) || (*this)[node->parent].is_disabled;
    }
    if (collapsed.contains(card.node))
      nodes_ += card.hidden = project.elements().subtree(card.node).size() - 1;
    card.is_badge = card.kind == NodeKind::decorator && node->children.size() == 1 && card.hidden == 0;
    if (!card.comment.empty()) card.note = pile(height_of_text(card.comment, card_width - 8, 3) + 8);
    const float text =
        height_of_text(card.label, card_width - 52, 2) + height_of_text(card.sentence, card_width - 44, 4);
    card.box = pile(card.is_badge ? text + 10 : std::max(text + 14, 42.0F));
    indices_[card.node] = cards_.size();
    if (!cards_.emplace_back(std::move(card)).is_badge) break;
  }
  stack.end_card = cards_.size();
  rows_.resize(std::max(rows_.size(), depth + 1));
  rows_[depth] = std::max(rows_[depth], glm::dot(stack.size, onward()));
  if (cards_.back().hidden > 0) return stack;
  for (const Handle child : node->children)
    stack.children.push_back(add_stack(project, catalogue, child, collapsed, depth + 1));
  return stack;
}

std::vector<Vec2> TreeLayout::spread(Stack& stack) const {
  std::vector<Vec2> rows;
  float shift = 0;
  for (Stack& child : stack.children) {
    std::vector<Vec2> own = spread(child);
    const std::size_t shared = std::min(rows.size(), own.size());
    for (std::size_t row = 1; row <= shared; ++row)
      shift = std::max(shift, rows[rows.size() - row].y - own[own.size() - row].x + sibling_gap);
    child.offset = shift;
    for (Vec2& row : own) row += shift;
    if (own.size() > rows.size()) std::swap(rows, own);
    for (std::size_t row = 1; row <= shared; ++row) {
      Vec2& kept = rows[rows.size() - row];
      kept = {std::min(kept.x, own[own.size() - row].x), std::max(kept.y, own[own.size() - row].y)};
    }
  }
  for (Stack& child : stack.children) child.offset -= shift / 2;
  for (Vec2& row : rows) row -= shift / 2;
  rows.push_back(Vec2(-0.5F, 0.5F) * glm::dot(stack.size, across()));
  return rows;
}

void TreeLayout::place(const Stack& stack, float middle, std::size_t depth) {
  const Vec2 corner = glm::round(onward() * rows_[depth] + across() * (middle - stack.size / 2.0F));
  for (std::size_t index = stack.first_card; index < stack.end_card; ++index) {
    cards_[index].box = cards_[index].box.moved(corner);
    cards_[index].note = cards_[index].note.moved(corner);
  }
  bounds_ = bounds_.joined(Rect::sized(corner, stack.size));
  for (const Stack& child : stack.children) place(child, middle + child.offset, depth + 1);
}

const Card* TreeLayout::find(Handle node) const {
  const auto found = indices_.find(node);
  return found == indices_.end() ? nullptr : &cards_[found->second];
}

Vec2 TreeLayout::inlet(const Card& card) const {
  const Rect whole = direction_ == TreeDirection::down ? card.box.joined(card.note) : card.box;
  return whole.centre() - onward() * whole.size() / 2.0F;
}

Handle TreeLayout::card_at(Vec2 point) const {
  const auto found = std::ranges::find_if(
      cards_, [&](const Card& card) { return card.box.contains(point) || card.note.contains(point); });
  return found == cards_.end() ? Handle::none : found->node;
}

Handle TreeLayout::connector_at(Vec2 point) const {
  constexpr float reach = 12;
  const auto found = std::ranges::find_if(cards_, [&](const Card& card) {
    return card.takes_children && !card.is_badge && glm::distance(point, outlet(card)) < reach;
  });
  return found == cards_.end() ? Handle::none : found->node;
}

Handle TreeLayout::link_at(Vec2 point) const {
  const auto found = std::ranges::find_if(cards_, [&](const Card& card) {
    return distance_to_segment(point, inlet(card) - onward() * 9.0F, inlet(card) - onward() * 16.0F) < 10 &&
           has_link(card);
  });
  return found == cards_.end() ? Handle::none : found->node;
}

std::optional<Slot> TreeLayout::slot_at(const Project& project, Vec2 point, Handle moving) const {
  // Each card offers the places before and after it, and the one under it.
  std::optional<Slot> best;
  float least = card_width * 1.2F;
  for (const Card& card : cards_) {
    if (card.box.distance_to(point) > least + row_gap + card_width ||
        project.elements().is_within(card.node, moving))
      continue;
    const auto offer = [&](Vec2 place, const auto& slot) {
      const float distance = glm::length((point - place) * Vec2(1, 1.8F));
      if (distance >= least) return;
      least = distance;
      best = slot();
    };
    if (card.takes_children && !card.is_badge)
      offer(glm::mix(card.box.centre(), outlet(card), 0.5F), [&] { return slot_on(project, card.node); });
    if (card.takes_children && project[card.node].children.empty())
      offer(outlet(card) + onward() * (row_gap + 20), [&] { return Slot{card.node, 0}; });
    if (!has_link(card)) continue;
    const Vec2 aside = across() * card.box.size() / 2.0F;
    offer(card.box.centre() - aside,
          [&] { return Slot{card.parent, project.elements().index_in_parent(card.node)}; });
    offer(card.box.centre() + aside,
          [&] { return Slot{card.parent, project.elements().index_in_parent(card.node) + 1}; });
  }
  return best;
}

}  // namespace skulk
