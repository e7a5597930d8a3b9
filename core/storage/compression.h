#pragma once

#include <cstdint>

#include "core/base/result.h"

namespace skulk {

/// Zstandard's levels.
enum class Compression : std::int8_t {
  fastest = -3,  ///< For what is made while a game runs.
  fast = 3,
  small = 12,
};

std::string compress(std::string_view bytes, Compression level);

/// Refuses what would take more than `most_bytes`.
Result<std::string> decompress(std::string_view bytes, std::uint64_t most_bytes);

}  // namespace skulk
