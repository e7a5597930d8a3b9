#include "editors/compiler/models/gait_meter.h"

namespace skulk {

void GaitMeter::add(const Mat4& placement, std::span<const Mat4> joints,
                    const std::function<float(Vec3)>& floor_under) {
  for (std::size_t leg = 0; leg < ways_.size(); ++leg) {
    const Vec3 foot = transform_point(placement, origin_of(joints[animation_.legs[leg].foot]));
    ways_[leg].push_back(foot - up * floor_under(foot));
  }
  const Joint head = animation_.look.joints.empty()
                         ? animation_.legs.empty() ? 0 : animation_.legs.front().hip
                         : animation_.look.joints.back();
  head_heights_.push_back(transform_point(placement, origin_of(joints[head])).y);
}

GaitMeter::Reading GaitMeter::reading() const {
  Reading reading;
  for (std::size_t step = 1; step < head_heights_.size(); ++step) {
    if (const float rise = std::abs(head_heights_[step] - head_heights_[step - 1]); rise > reading.pop)
      std::tie(reading.pop, reading.pop_step) = std::pair(rise, step);
  }
  for (const std::vector<Vec3>& way : std::span(ways_).first(head_heights_.empty() ? 0 : ways_.size())) {
    // A foot is at its usual height for at least a tenth of the time, even in a run.
    std::vector<Vec3> by_height = way;
    const auto tenth = by_height.begin() + std::ssize(way) / 10;
    std::ranges::nth_element(by_height, tenth, {}, [](Vec3 place) { return place.y; });
    const auto is_down = [&](std::size_t step) { return way[step].y <= tenth->y + 0.005F * height_; };
    std::optional<float> slide;
    for (std::size_t step = 1; step <= way.size(); ++step) {
      if (step < way.size() && is_down(step - 1) && is_down(step)) {
        slide = slide.value_or(0) + ground_distance(way[step - 1], way[step]);
      } else if (const std::optional<float> whole = std::exchange(slide, std::nullopt)) {
        reading.mean_slide += (*whole - reading.mean_slide) / static_cast<float>(++reading.footfalls);
        if (*whole > reading.worst_slide)
          std::tie(reading.worst_slide, reading.worst_slide_step) = std::pair(*whole, step);
      }
    }
  }
  return reading;
}

}  // namespace skulk
