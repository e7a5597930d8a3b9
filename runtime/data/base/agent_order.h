#pragma once

#include <algorithm>
#include <vector>

#include "runtime/data/base/units.h"

namespace skulk {

/// A stable sort of items by their `agent`. Unlike std::stable_sort, it reuses its buffers between calls.
template <class Item>
class AgentOrder {
 public:
  void sort(std::vector<Item>& items) {
    if (std::ranges::is_sorted(items, {}, &Item::agent)) return;
    runs_.clear();
    for (Index at = 0; at < items.size(); ++at) {
      if (at == 0 || items[at].agent != items[at - 1].agent) runs_.push_back({items[at].agent, at, at});
      ++runs_.back()[2];
    }
    std::ranges::sort(runs_);
    sorted_.clear();
    for (const auto [agent, first, end] : runs_)
      sorted_.insert(sorted_.end(), std::move_iterator(items.begin() + first),
                     std::move_iterator(items.begin() + end));
    std::swap(items, sorted_);
  }

 private:
  std::vector<std::array<Index, 3>> runs_;
  std::vector<Item> sorted_;
};

}  // namespace skulk
