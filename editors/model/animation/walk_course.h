#pragma once

#include "editors/compiler/models/gait_meter.h"
#include "editors/model/animation/rehearsal.h"
#include "runtime/systems/pose/ik.h"

// The preview's test course: up stairs of 0.2 m, round corners, and down a slope, with stops and turns on the
// spot. It is laid out for a character of 1.8 m, and scaled to others.
namespace skulk {

/// The course under a character, in that character's space.
class CourseGround final : public Ground {
 public:
  CourseGround(const AnimationDef& animation, const Frame& frame);
  [[nodiscard]] std::optional<Spot> under(Vec2 place, float reach) const override;

 private:
  float unit_;
  Mat4 placement_;
};

PlacedGeometry course_geometry(const AnimationDef& animation);

/// One lap, as Play would animate it.
struct Lap {
  /// At a `speed` of zero it takes that of its slowest forward clip. Null, with the reasons reported, if the
  /// animation's chart cannot run.
  static std::unique_ptr<Lap> walk(Report& report, const Character& character, const NodeLibrary& library,
                                   float speed);

  [[nodiscard]] float seconds() const { return static_cast<float>(frames.size()) * step_seconds; }
  /// Times outside the lap give its ends.
  [[nodiscard]] const Frame& at(float time) const;

  float speed = 0;
  std::vector<Frame> frames;
  GaitMeter::Reading reading;
};

}  // namespace skulk
