#pragma once

#include <string_view>

#include "core/base/math.h"

namespace skulk {

/// A rectangle. In a graph's layout, Y runs down.
struct Rect {
  Vec2 min{infinity};
  Vec2 max{-infinity};

  static Rect sized(Vec2 corner, Vec2 size) { return {corner, corner + size}; }
  static Rect around(Vec2 centre, Vec2 size) { return sized(centre - size / 2.0F, size); }
  static Rect between(Vec2 a, Vec2 b) { return {glm::min(a, b), glm::max(a, b)}; }

  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] Vec2 size() const { return max - min; }
  [[nodiscard]] Vec2 centre() const { return (min + max) / 2.0F; }
  [[nodiscard]] Rect grown(float margin) const { return {min - margin, max + margin}; }
  [[nodiscard]] Rect moved(Vec2 by) const { return {min + by, max + by}; }
  [[nodiscard]] Rect joined(const Rect& other) const {
    return {glm::min(min, other.min), glm::max(max, other.max)};
  }
  [[nodiscard]] bool contains(Vec2 point) const {
    return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
  }
  [[nodiscard]] bool contains(const Rect& other) const { return contains(other.min) && contains(other.max); }
  /// Touching is not overlapping.
  [[nodiscard]] bool overlaps(const Rect& other) const {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
  }
  [[nodiscard]] float distance_to(Vec2 point) const {
    return glm::distance(point, glm::clamp(point, min, max));
  }
  bool operator==(const Rect&) const = default;
};

/// The approximate width of a text in a graph. Layouts have no font metrics; text that does not fit is
/// shortened.
inline float text_width(std::string_view text) {
  float width = 0;
  for (const unsigned char letter : text)
    width += letter >= 0x80 ? 4.5F : letter >= 'A' && letter <= 'Z' ? 8.2F : 6.5F;
  return width;
}
inline constexpr float text_line_height = 15;

}  // namespace skulk
