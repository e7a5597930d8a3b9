#include "core/base/box_tree.h"

#include <algorithm>

namespace skulk {

BoxTree::BoxTree(std::vector<Item> items) {
  // The centre of an empty or endless box is no number, and would upset the sorting.
  std::erase_if(items,
                [](const Item& item) { return item.box.empty() || glm::any(glm::isnan(item.box.centre())); });
  nodes_.reserve(2 * items.size());
  if (!items.empty()) add(items);
}

void BoxTree::add(std::span<Item> items) {
  const std::size_t own = nodes_.size();
  Bounds box;
  for (const Item& item : items) box.add(item.box);
  nodes_.push_back({box, items.front().id});
  if (items.size() > 1) {
    const Vec3 size = box.size();
    const int axis = size.y > std::max(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
    std::ranges::sort(items, {},
                      [&](const Item& item) { return std::pair(item.box.centre()[axis], item.id); });
    add(items.first(items.size() / 2));
    add(items.subspan(items.size() / 2));
  }
  nodes_[own].end = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace skulk
