#include "core/merging/ordering.h"

#include <algorithm>

namespace skulk {

std::vector<std::size_t> longest_rise(std::span<const std::size_t> numbers) {
  std::vector<std::size_t> ends;  // For each length, where the rise with the lowest last number ends.
  std::vector<std::size_t> previous(numbers.size());
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    const auto end =
        std::ranges::lower_bound(ends, numbers[at], {}, [&](std::size_t each) { return numbers[each]; });
    if (end != ends.begin()) previous[at] = end[-1];
    (end == ends.end() ? ends.emplace_back() : *end) = at;
  }
  for (std::size_t length = ends.size(); length > 1; --length) ends[length - 2] = previous[ends[length - 1]];
  return ends;
}

}  // namespace skulk
