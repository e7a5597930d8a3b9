#pragma once

#include <cstdint>
#include <string_view>

namespace skulk {

/// XXH3: the same on every platform, so it may be stored.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace skulk
