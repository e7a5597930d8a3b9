#pragma once

#include <cstring>

#include "core/base/math.h"

// Four floats that are worked on together, for the few loops that need it. The results are the same with or
// without the compiler's vectors, since both do the same operations in the same order.
namespace skulk {

#ifdef __GNUC__
using Float4 [[gnu::vector_size(16)]] = float;
#else
using Float4 = Vec4;
#endif

/// Reads four floats of an object, from its float number `First`.
template <std::size_t First = 0, class Floats>
Float4 load_four(const Floats& from) {
  static_assert((First + 4) * sizeof(float) <= sizeof from);
  Float4 four;
  std::memcpy(&four, reinterpret_cast<const std::byte*>(&from) + First * sizeof(float), sizeof four);
  return four;
}

template <std::size_t First = 0, class Floats>
void store_four(Floats& to, Float4 four) {
  static_assert((First + 4) * sizeof(float) <= sizeof to);
  std::memcpy(reinterpret_cast<std::byte*>(&to) + First * sizeof(float), &four, sizeof four);
}

template <int... Lane>
Float4 swizzle(Float4 four) {
  return Float4{four[Lane]...};
}

inline float dot_four(Float4 a, Float4 b) {
  const Float4 products = a * b;
  const Float4 pairs = products + swizzle<2, 3, 0, 1>(products);
  return (pairs + swizzle<1, 0, 3, 2>(pairs))[0];
}

}  // namespace skulk
