#pragma once

#include "runtime/data/animation/animator.h"

namespace skulk {

/// What every animated agent keeps. Most only let one motion run on their base layer, and then this is all.
/// While one acts, fades or gazes it has an Animator too, which is ten times the size.
struct CompactAnimationState {
  OwningRef<LentAnimator> animator;
  std::array<float, max_parameters> parameters{};
  Vec3 last_position{};
  float last_yaw = 0;

  // These count only while it has no animator.
  OptionalRef<MotionDef> motion;
  NotifyBits spent = 0;
  float phase = 0;
  float clock = 0;
  Coast coast;
  Index ticket = 0;  ///< The highest that any layer has given.
  std::uint8_t has_begun = 0;
  SKULK_FIELDS(animator, parameters, last_position, last_yaw, motion, spent, phase, clock, coast, ticket,
               has_begun)

  /// The animator that it stands for.
  [[nodiscard]] Animator unfolded(const AnimationDef& animation) const;
  /// Takes an animator's place. False, with nothing changed, if that has more to remember.
  bool fold(const AnimationDef& animation, const Animator& whole);

  /// Lets a step pass. Its pace follows the parameters when a stretch ends, and when it `looks_again`.
  void advance(const AnimationDef& animation, bool looks_again, AnimationListener& listener);

  [[nodiscard]] Playback playback(const AnimationDef& animation) const;
};

}  // namespace skulk
