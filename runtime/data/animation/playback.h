#pragma once

#include "runtime/data/animation/animation_def.h"

namespace skulk {

/// Seconds after which a playback's clock is wound back.
inline constexpr float longest_clock = 1000;

/// Where a motion has got to.
struct Playback {
  OptionalRef<MotionDef> motion;  ///< With none, a layer shows what lies below it.
  float phase = 0;                ///< From 0 to 1.
  float clock = 0;                ///< Seconds, for the clips that are not in step.
  float rate = 1;
  Vec2 cursor{};  ///< In its blend space.
  SKULK_FIELDS(motion, phase, clock, rate, cursor)

  [[nodiscard]] bool has_ended(const MotionDef& def) const { return def.loops == 0 && phase >= 1; }
  /// How far through its clip one of the samples is, from 0 to 1.
  [[nodiscard]] float share_of(const MotionDef& def, const SampleDef& sample) const;
};

/// Hears what happens as time passes.
class AnimationListener {
 public:
  virtual ~AnimationListener() = default;
  virtual void on_notify(Index motion, Index notify) = 0;
  /// Of a motion that does not loop.
  virtual void on_end(Index motion) = 0;
};

/// A bit for each of a motion's notifies.
using NotifyBits = std::uint64_t;

/// The notifies that lie behind a playback in its cycle.
NotifyBits notifies_behind(const MotionDef& motion, const Playback& playback);

/// Lets any length of time pass, and gives the root motion in it.
///
/// A notify is due once in each cycle, when the heaviest clip that has it reaches it, and is heard if the
/// clips that have it make up half of the blend. `spent` holds those that have been due in this cycle, so no
/// change of weights can repeat or skip one. `listener` may be null.
Travel advance(const AnimationDef& animation, Playback& playback, float seconds, NotifyBits& spent,
               AnimationListener* listener);

/// How a playback goes on while its cursor stays: at a steady pace, and with nothing to tell, up to a phase.
struct Coast {
  float pace = 0;  ///< Phase in a second.
  float until = 0;
  SKULK_FIELDS(pace, until)
};

/// For a motion that `can_coast`.
Coast coast_of(const MotionDef& motion, const Playback& playback, NotifyBits spent);
/// False if it has root motion, or notifies that its phase does not bring.
bool can_coast(const AnimationDef& animation, const MotionDef& motion);

/// How long one cycle takes at a place in its blend space.
float cycle_seconds(const MotionDef& motion, Vec2 cursor);

}  // namespace skulk
