#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/fields.h"
#include "core/base/math.h"
#include "core/base/result.h"

namespace skulk {

/// Straight lines through points, and level beyond the first and the last.
struct Curve {
  std::vector<Vec2> points;  ///< From left to right.
  SKULK_FIELDS(points)

  static constexpr std::size_t most_points = 32;

  /// From a text like "0=4 1=0.5". A lone number is a level line.
  static Result<Curve> parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] float at(float x) const;
};

}  // namespace skulk
