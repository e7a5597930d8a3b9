#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/fields.h"
#include "core/base/math.h"
#include "core/base/result.h"

namespace skulk {

/// A piecewise linear function, constant before its first point and after its last.
struct Curve {
  std::vector<Vec2> points;  ///< In order of increasing x.
  SKULK_FIELDS(points)

  static constexpr std::size_t most_points = 32;

  /// Parses x=y pairs such as "0=4 1=0.5". A lone number gives a constant.
  static Result<Curve> parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] float at(float x) const;
};

}  // namespace skulk
