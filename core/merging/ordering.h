#pragma once

#include <span>
#include <vector>

namespace skulk {

/// The indices of a longest strictly increasing subsequence of `numbers`.
std::vector<std::size_t> longest_rise(std::span<const std::size_t> numbers);

}  // namespace skulk
