#pragma once

#include <functional>

#include "runtime/data/animation/animation_def.h"

namespace skulk {

/// Measures how well a character walks, from its finished poses alone. It knows nothing of foot locking.
class GaitMeter {
 public:
  /// In metres.
  struct Reading {
    std::size_t footfalls = 0;
    float mean_slide = 0;  ///< How far a foot moves over the ground while it is down, in one footfall.
    float worst_slide = 0;
    std::size_t worst_slide_step = 0;
    float pop = 0;  ///< The most that the head rises or falls in one step.
    std::size_t pop_step = 0;
  };

  /// `height` is the character's in the world. The animation must outlive the meter.
  GaitMeter(const AnimationDef& animation, float height)
      : animation_(animation), height_(height), ways_(animation.legs.size()) {}

  /// Adds the next step's pose. `floor_under` gives the height of the ground below a point of the world.
  void add(const Mat4& placement, std::span<const Mat4> joints,
           const std::function<float(Vec3)>& floor_under);
  /// A foot is down while it is within 0.5% of the character's height of where it usually stands.
  [[nodiscard]] Reading reading() const;

 private:
  const AnimationDef& animation_;
  float height_;
  std::vector<std::vector<Vec3>> ways_;  ///< For each foot. Y is its height above the ground.
  std::vector<float> head_heights_;
};

}  // namespace skulk
