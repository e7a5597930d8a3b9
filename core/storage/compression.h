#pragma once

#include <cstdint>

#include "core/base/result.h"

namespace skulk {

/// Zstandard's levels.
enum class Compression : std::int8_t {
  fastest = -3,  ///< For data that is compressed while a game runs.
  fast = 3,
  small = 12,
};

std::string compress(std::string_view bytes, Compression level);

/// Fails if the decompressed size would exceed `most_bytes`.
Result<std::string> decompress(std::string_view bytes, std::uint64_t most_bytes);

}  // namespace skulk
