#pragma once

#include "runtime/data/animation/animator.h"

namespace skulk {

/// The animation state that every animated agent has. It is enough for one motion on the base layer. During
/// an action, a fade or a gaze, and while its feet are locked, the agent also borrows an Animator, which is
/// ten times the size.
struct CompactAnimationState {
  OwningRef<LentAnimator> animator;
  std::array<float, max_parameters> parameters{};
  Vec3 last_position{};
  float last_yaw = 0;

  // These fields are used only while the agent has no Animator.
  OptionalRef<MotionDef> motion;
  NotifyBits spent = 0;
  float phase = 0;
  float clock = 0;
  Coast coast;
  Index ticket = 0;  ///< The highest action ticket of any layer.
  std::uint8_t has_begun = 0;
  SKULK_FIELDS(animator, parameters, last_position, last_yaw, motion, spent, phase, clock, coast, ticket,
               has_begun)

  /// A body's move since the last step was animated, in the space of a character of this scale as it then
  /// stood.
  [[nodiscard]] Travel travel_to(Vec3 position, float yaw, float scale) const {
    return {Travel{on_ground(last_position), last_yaw}.up_to({on_ground(position)}).offset / scale,
            wrap_degrees(yaw - last_yaw)};
  }

  /// Expands this state into an equivalent Animator.
  [[nodiscard]] Animator unfolded(const AnimationDef& animation) const;
  /// Compresses `whole` into this state. Returns false, and changes nothing, if information would be lost.
  bool fold(const AnimationDef& animation, const Animator& whole);

  /// Advances by one step. The playback speed is recomputed from the parameters when `coast` runs out, or if
  /// `looks_again` is true.
  void advance(const AnimationDef& animation, bool looks_again, AnimationListener& listener);

  [[nodiscard]] Playback playback(const AnimationDef& animation) const;
};

}  // namespace skulk
