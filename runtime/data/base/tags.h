#pragma once

#include <cstdint>

namespace skulk {

/// A bit for each of Definitions::tags.
using Tags = std::uint64_t;
inline constexpr Tags player_tag = 1;
inline constexpr Tags every_tag = ~Tags{0};

}  // namespace skulk
