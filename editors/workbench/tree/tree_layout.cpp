#include "editors/workbench/tree/tree_layout.h"

#include <algorithm>

namespace skulk {
namespace {

constexpr Vec2 card_pitch = node_card_size + node_card_gap;

/// The leftmost and rightmost card in each row of a subtree, measured from its root.
using Contour = std::vector<Vec2>;

Contour place_children(const ElementStore& elements, Handle node, std::unordered_map<Handle, Vec2>& offsets) {
  const std::vector<Handle>& children = elements[node].children;
  Contour rows;
  float shift = 0;
  for (const Handle child : children) {
    const Contour contour = place_children(elements, child, offsets);
    for (std::size_t row = 0; row < std::min(rows.size(), contour.size()); ++row) {
      shift = std::max(shift, rows[row].y - contour[row].x + card_pitch.x);
    }
    for (std::size_t row = 0; row < contour.size(); ++row) {
      if (row == rows.size()) rows.emplace_back(contour[row] + shift);
      rows[row].y = contour[row].y + shift;
    }
    offsets[child] = {shift, card_pitch.y};
  }
  const float middle = shift / 2;
  for (const Handle child : children) offsets[child].x -= middle;
  for (Vec2& row : rows) row -= middle;
  rows.insert(rows.begin(), Vec2(0));
  return rows;
}

}  // namespace

std::unordered_map<Handle, Vec2> lay_out_tree(const ElementStore& elements, Handle root) {
  std::unordered_map<Handle, Vec2> places{{root, Vec2(0)}};
  place_children(elements, root, places);
  for (const Handle node : elements.subtree(root)) {
    if (node != root) places[node] += places[elements[node].parent];
  }
  return places;
}

}  // namespace skulk
