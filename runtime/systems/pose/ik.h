#pragma once

#include "runtime/data/animation/animation_def.h"

namespace skulk {

// Inverse kinematics on a pose in the character's space. Moving a joint also moves its descendants.

/// Bends a leg so that its foot is at `target`, or as near as it reaches. The knee still bends in the same
/// direction, and the foot keeps its rotation.
void reach_with(const Skeleton& skeleton, const LegDef& leg, Vec3 target, std::span<Mat4> pose);

/// Turns the head towards a direction, by `weight` from 0 to 1. The joints in `look` share the turn.
void look_along(const Skeleton& skeleton, const LookDef& look, Vec3 direction, float weight,
                std::span<Mat4> pose);

/// What feet stand on, in the character's space.
class Ground {
 public:
  struct Spot {
    float height = 0;
    Vec3 normal = up;
  };
  virtual ~Ground() = default;
  /// The ground at `place`, if there is any within `reach` metres above or below the character's origin.
  [[nodiscard]] virtual std::optional<Spot> under(Vec2 place, float reach) const = 0;
};

/// Raises or lowers each foot by the ground's height there, tilts it to the slope, and lowers the body as far
/// as the lowest foot needs. On stairs, the body rises smoothly, even without legs.
void plant_feet(const AnimationDef& animation, const Ground& ground, std::span<Mat4> pose);

inline constexpr std::size_t max_legs = 8;

}  // namespace skulk
