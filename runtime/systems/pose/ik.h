#pragma once

#include "runtime/data/animation/animator.h"

namespace skulk {

// Inverse kinematics on a pose in the character's space. Moving a joint also moves its descendants.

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

/// Puts the feet where the animator's Stepping has them, and leans and twists the body into its turn. `moved`
/// is how far the body has gone since the feet were last stepped.
///
/// With a `ground`, it then raises or lowers each foot by the ground's height there, tilts it to the slope,
/// and lowers the body as far as the lowest foot needs. On stairs, the body rises smoothly, even without
/// legs.
void plant_feet(const AnimationDef& animation, const Animator& animator, const Travel& moved,
                const Ground* ground, std::span<Mat4> pose);

}  // namespace skulk
