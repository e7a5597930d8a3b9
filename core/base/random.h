#pragma once

#include <cstdint>

#include "core/base/fields.h"

namespace skulk {

/// A SplitMix64 stream: one word of plain state, and the same numbers with every standard library.
struct Random {
  std::uint64_t state = 0;
  SKULK_FIELDS(state)

  std::uint64_t next() {
    std::uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31U);
  }
  /// In [0, 1).
  float unit() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
  float between(float low, float high) { return low + (high - low) * unit(); }
  std::uint64_t below(std::uint64_t count) { return next() % count; }
};

}  // namespace skulk
