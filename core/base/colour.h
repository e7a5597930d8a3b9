#pragma once

#include <cstdint>

#include "core/base/math.h"

namespace skulk {

/// sRGB, as 0xRRGGBB.
enum class Colour : std::uint32_t {};

/// Red, green and blue from 0 to 1, still in sRGB.
inline Vec3 components(Colour colour) {
  const auto bits = static_cast<std::uint32_t>(colour);
  return Vec3((bits >> 16U) & 0xFFU, (bits >> 8U) & 0xFFU, bits & 0xFFU) / 255.0F;
}

/// Clamps to [0, 1].
Vec3 linear_to_srgb(Vec3 linear);
Vec3 srgb_to_linear(Vec3 srgb);

}  // namespace skulk
