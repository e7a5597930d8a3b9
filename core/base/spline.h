#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/math.h"

namespace skulk {

/// The point at `distance` along a polyline. `distances` holds the cumulative length at each of its points.
Vec3 point_at_distance(std::span<const Vec3> line, std::span<const float> distances, float distance);

/// A smooth curve through points, made of cubic Bézier pieces, and measured along its length.
class Spline {
 public:
  struct Knot {
    Vec3 position{};
    /// The offset from the knot to its outgoing control point; the incoming one mirrors it. If unset, the
    /// Catmull-Rom tangent is used.
    std::optional<Vec3> tangent;
  };

  Spline(std::span<const Knot> knots, bool closed);

  /// A knot's explicit tangent, or else its Catmull-Rom tangent.
  [[nodiscard]] Vec3 tangent(std::size_t knot) const { return tangents_[knot]; }
  [[nodiscard]] std::size_t pieces() const {
    return line_.empty() ? 0 : (line_.size() - 1) / steps_per_piece;
  }
  /// The curve from one knot to the next, as short straight lines.
  [[nodiscard]] std::span<const Vec3> piece(std::size_t index) const {
    return line().subspan(index * steps_per_piece, steps_per_piece + 1);
  }
  [[nodiscard]] std::span<const Vec3> line() const { return line_; }
  /// The distance along the curve of each point of `line()`.
  [[nodiscard]] std::span<const float> distances() const { return distances_; }
  [[nodiscard]] float length() const { return distances_.empty() ? 0 : distances_.back(); }
  /// The point this many metres along. The curve must have a knot.
  [[nodiscard]] Vec3 at(float distance) const { return point_at_distance(line_, distances_, distance); }

 private:
  static constexpr std::size_t steps_per_piece = 32;

  std::vector<Vec3> tangents_;
  std::vector<Vec3> line_;
  std::vector<float> distances_;
};

}  // namespace skulk
