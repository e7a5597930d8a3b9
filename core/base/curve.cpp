#include "core/base/curve.h"

#include <algorithm>

#include "core/base/text.h"

namespace skulk {

Result<Curve> Curve::parse(std::string_view text) {
  constexpr double largest = 1e6;
  Curve curve;
  const std::vector<std::string_view> pairs = split(text, blanks);
  if (pairs.size() > most_points) return failure("a curve has at most {} points; remove some", most_points);
  for (const std::string_view pair : pairs) {
    const std::size_t sign = pair.find('=');
    const bool is_level = sign == std::string_view::npos && pairs.size() == 1;
    const auto x = is_level ? std::optional(0.0) : parse_number(pair.substr(0, sign));
    const auto y =
        sign == std::string_view::npos && !is_level ? std::nullopt : parse_number(pair.substr(sign + 1));
    if (!x || !y)
      return failure("{} is not a point of a curve; write them like '0=4 1=0.5'", in_quotes(pair));
    if (std::min(*x, *y) < 0 || std::max(*x, *y) > largest)
      return failure("{} is out of range; use numbers from 0 to {}", in_quotes(pair), largest);
    if (!curve.points.empty() && static_cast<float>(*x) < curve.points.back().x)
      return failure("{} lies left of the point before it; put them in order", in_quotes(pair));
    curve.points.emplace_back(*x, *y);
  }
  return curve;
}

std::string Curve::text() const {
  std::string text;
  for (const Vec2 point : points)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", format_number(point.x), format_number(point.y));
  return text;
}

float Curve::at(float x) const {
  if (points.empty()) return 0;
  const auto next = std::ranges::find_if(points, [x](Vec2 point) { return point.x > x; });
  if (next == points.begin()) return next->y;
  const Vec2 last = *(next - 1);
  return next == points.end() ? last.y : glm::mix(last.y, next->y, (x - last.x) / (next->x - last.x));
}

}  // namespace skulk
