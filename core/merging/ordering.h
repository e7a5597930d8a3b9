#pragma once

#include <span>
#include <vector>

namespace skulk {

/// The positions of as many of these numbers as rise from first to last.
std::vector<std::size_t> longest_rise(std::span<const std::size_t> numbers);

}  // namespace skulk
