#include "core/base/spline.h"

#include <algorithm>

namespace skulk {

Spline::Spline(std::span<const Knot> knots, bool closed) {
  if (knots.empty()) return;
  const std::size_t count = knots.size();
  closed = closed && count > 2;
  for (std::size_t i = 0; i < count; ++i) {
    const bool has_before = closed || i > 0;
    const bool has_after = closed || i + 1 < count;
    const Vec3 before = knots[has_before ? (i + count - 1) % count : i].position;
    const Vec3 after = knots[has_after ? (i + 1) % count : i].position;
    tangents_.push_back(
        knots[i].tangent.value_or((after - before) / (has_before && has_after ? 6.0F : 3.0F)));
  }

  line_ = {knots[0].position};
  distances_ = {0};
  for (std::size_t from = 0; from + (closed ? 0 : 1) < count; ++from) {
    const std::size_t to = (from + 1) % count;
    const Vec3 start = knots[from].position;
    const Vec3 end = knots[to].position;
    for (std::size_t step = 1; step <= steps_per_piece; ++step) {
      const float t = static_cast<float>(step) / steps_per_piece;
      const float s = 1 - t;
      const Vec3 point = s * s * s * start + 3 * s * s * t * (start + tangents_[from]) +
                         3 * s * t * t * (end - tangents_[to]) + t * t * t * end;
      distances_.push_back(distances_.back() + glm::distance(line_.back(), point));
      line_.push_back(point);
    }
  }
}

Vec3 point_at_distance(std::span<const Vec3> line, std::span<const float> distances, float distance) {
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(distances, distance) - distances.begin());
  if (next == 0) return line.front();
  if (next == line.size()) return line.back();
  return glm::mix(line[next - 1], line[next],
                  (distance - distances[next - 1]) / (distances[next] - distances[next - 1]));
}

}  // namespace skulk
