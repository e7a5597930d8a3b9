#pragma once

#include "runtime/data/animation/animator.h"

// Keeps a foot in its place while it bears weight, and steps where the clips do not: in a turn on the spot,
// and to come to rest.
namespace skulk {

/// A foot that is lifted less than this share of the character's height is on the ground.
inline constexpr float contact_share = 0.012F;

/// The base layer's feet, with their stride scaled.
struct ClipFeet {
  std::array<FootKey, max_legs> keys{};
  float stride_scale = 1;
  float hip_height = 0;  ///< Without the bob of the gait.

  /// Nothing while an action, or a motion that does not lock feet, has a say in the legs.
  static std::optional<ClipFeet> of(const AnimationDef& animation, const Animator& animator);
};

/// Call it in each step, after the animator has advanced. `moved` is the body's move in the last step, and
/// `ahead` is the one expected in this step. Without `may_lock`, the feet are let go.
void step_feet(const AnimationDef& animation, Animator& animator, const Travel& moved, const Travel& ahead,
               bool may_lock);

}  // namespace skulk
