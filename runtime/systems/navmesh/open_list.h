#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "runtime/data/base/ref.h"

namespace skulk {

/// A search's priority queue. Of two rows that cost the same, the lower comes first.
class OpenList {
 public:
  [[nodiscard]] bool empty() const { return heap_.empty(); }
  void clear() { heap_.clear(); }
  [[nodiscard]] float least_cost() const {
    return std::bit_cast<float>(static_cast<std::uint32_t>(heap_.front() >> 32U));
  }

  [[nodiscard]] Index least_row() const { return static_cast<Index>(heap_.front()); }

  /// `cost` is not negative, so its bits sort as it does.
  void push(float cost, Index row) {
    heap_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(cost)} << 32U | row);
    std::push_heap(heap_.begin(), heap_.end(), std::greater());
  }

  /// Not std::pop_heap, whose choice between two children is a branch that is guessed wrongly half the time.
  Index pop() {
    const Index row = least_row();
    const std::uint64_t last = heap_.back();
    const std::size_t size = heap_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
      child += heap_[child + 1] < heap_[child] ? 1 : 0;
      if (last <= heap_[child]) break;
      heap_[hole] = heap_[child];
      hole = child;
    }
    heap_[hole] = last;
    heap_.pop_back();
    return row;
  }

 private:
  std::vector<std::uint64_t> heap_;
};

}  // namespace skulk
