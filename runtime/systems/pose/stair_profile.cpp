#include "runtime/systems/pose/stair_profile.h"

namespace skulk {

namespace {

// In metres, for a person.
constexpr float stride = 0.45F;         ///< Between the first samples.
constexpr float half_smoothing = 0.3F;  ///< Two treads are averaged.
constexpr float least_step = 0.03F;
constexpr float finest_gap = 0.004F;

}  // namespace

/// Follows the ground outwards in one direction, and finds each edge by halving.
class StairProfile::Tracer {
 public:
  Tracer(const Ground& ground, float unit, float highest_step, Vec2 way, Line& line)
      : ground_(ground), unit_(unit), highest_step_(highest_step), way_(way), line_(line) {}

  void trace(const Ground::Spot& start, int strides) {
    end_ = line_.count + Line::most_points / 2;
    last_ = sample_of(0, start);
    line_.points.at(line_.count++) = {0, last_.height};
    for (int taken = 1; taken <= strides; ++taken) {
      if (!go_to(static_cast<float>(taken) * stride * unit_)) return;
    }
  }

 private:
  struct Sample {
    float distance = 0;
    float height = 0;
    float slope = 0;
  };

  [[nodiscard]] Sample sample_of(float distance, const Ground::Spot& spot) const {
    return {distance, spot.height, -glm::dot(on_ground(spot.normal), way_) / std::max(spot.normal.y, 0.5F)};
  }

  /// False where the ground ends.
  bool go_to(float distance) {
    const float gap = distance - last_.distance;
    const auto spot = ground_.under(way_ * distance, std::abs(last_.height) + highest_step_ + gap);
    const Sample next = sample_of(distance, spot.value_or(Ground::Spot{infinity}));
    const float rise = std::abs(next.height - last_.height - gap * (next.slope + last_.slope) / 2);
    const bool is_edge = rise > least_step * unit_;
    if (is_edge && gap > finest_gap * unit_) return go_to(last_.distance + gap / 2) && go_to(distance);
    if (rise > highest_step_ || line_.count == end_) return false;
    line_.rises += is_edge ? rise : 0;
    // A flat stretch needs only its ends.
    const bool goes_on_flat = last_.distance > 0 && next.height == last_.height &&
                              line_.points.at(line_.count - 2).y == next.height;
    line_.points.at(goes_on_flat ? line_.count - 1 : line_.count++) = {distance, next.height};
    last_ = next;
    return true;
  }

  const Ground& ground_;
  float unit_;
  float highest_step_;
  Vec2 way_;
  Line& line_;
  Sample last_;
  std::size_t end_ = 0;
};

StairProfile::StairProfile(const Ground& ground, float unit, float highest_step, float furthest_foot)
    : unit_(unit) {
  constexpr float most_strides = 8;
  const auto strides =
      static_cast<int>(std::min(most_strides, 2 + std::floor(furthest_foot / (stride * unit))));
  const auto start = ground.under({}, highest_step);
  for (int axis = 0; axis < 2 && start; ++axis) {
    Vec2 way{};
    way[axis] = 1;
    Line& line = lines_.at(axis);
    Tracer(ground, unit, highest_step, way, line).trace(*start, strides);
    line.first_behind = line.count;
    Tracer(ground, unit, highest_step, -way, line).trace(*start, strides);
  }
}

float StairProfile::Line::area_to(float distance) const {
  const std::span<const Vec2> half = distance >= 0
                                         ? std::span(points).first(first_behind)
                                         : std::span(points).subspan(first_behind, count - first_behind);
  const float end = std::abs(distance);
  float area = 0;
  Vec2 last = half.front();
  for (const Vec2 point : half.subspan(1)) {
    if (last.x >= end) break;
    const Vec2 next = point.x <= end ? point : glm::mix(last, point, (end - last.x) / (point.x - last.x));
    area += (next.x - last.x) * (next.y + last.y) / 2;
    last = next;
  }
  return (area + std::max(0.0F, end - last.x) * last.y) * (distance >= 0 ? 1.0F : -1.0F);
}

float StairProfile::slope_at(Vec2 place) const {
  float height = 0;
  for (int axis = 0; axis < 2; ++axis) {
    if (lines_.at(axis).rises == 0) height += lines_.at(axis).height_round(place[axis], 0.05F * unit_);
  }
  return height;
}

float StairProfile::height_at(Vec2 place) const {
  if (lines_[0].count == 0) return 0;
  const float half = half_smoothing * unit_;
  return lines_[1].height_round(place.y, half) + lines_[0].height_round(place.x, half) -
         lines_[0].height_round(0, half);
}

Vec2 StairProfile::range_near(Vec2 place, float reach) const {
  const float half = half_smoothing * unit_;
  Vec2 range{};
  float weights = 0;
  // The line that crosses the steps most squarely counts most.
  for (int axis = 0; axis < 2; ++axis) {
    const Line& line = lines_.at(axis);
    const auto height = [&](float offset) { return line.height_round(place[axis] + offset, half); };
    const auto [lowest, highest] = std::minmax({height(-reach), height(0), height(reach)});
    range += Vec2(lowest, highest) * squared(squared(line.rises));
    weights += squared(squared(line.rises));
  }
  return range / weights;
}

}  // namespace skulk
