#include "core/base/nav_link.h"

namespace skulk {
namespace {

/// m/s². Stronger than the Earth's, as in most games, since a true fall looks floaty.
constexpr float gravity = 18;
constexpr float run_speed = 2.5F;
constexpr float fastest_flight = 7;

/// The seconds of each part of an arc, from its higher end.
struct ArcTimes {
  ArcTimes(const LinkArc& arc, Vec3 high, Vec3 low)
      : length(ground_distance(high, low)),
        run(std::clamp(arc.run, 0.0F, length)),
        running(run / run_speed),
        rising(std::sqrt(2 * std::max(arc.rise, 0.0F) / gravity)),
        falling(std::sqrt(2 * (std::max(arc.rise, 0.0F) + high.y - low.y) / gravity)),
        flying(std::max({rising + falling, (length - run) / fastest_flight, 0.05F})) {}

  float length;
  float run;
  float running;
  float rising;
  float falling;
  float flying;  ///< A long, flat jump is slowed down.
};

}  // namespace

float LinkArc::seconds(Vec3 from, Vec3 to) const {
  const ArcTimes times = from.y >= to.y ? ArcTimes(*this, from, to) : ArcTimes(*this, to, from);
  return times.running + times.flying;
}

Vec3 LinkArc::at(Vec3 from, Vec3 to, float share) const {
  if (from.y < to.y) return at(to, from, 1 - share);
  const ArcTimes times(*this, from, to);
  const float time = share * (times.running + times.flying);
  const float flown = std::clamp((time - times.running) / times.flying, 0.0F, 1.0F);
  const float along = std::min(time * run_speed, times.run) + flown * (times.length - times.run);
  Vec3 point = glm::mix(from, to, times.length > 0 ? along / times.length : 0);
  point.y =
      from.y +
      gravity / 2 * (squared(times.rising) - squared(flown * (times.rising + times.falling) - times.rising));
  return point;
}

}  // namespace skulk
