#pragma once

#include "runtime/data/animation/animation_def.h"

namespace skulk {

/// Seconds after which a playback's clock is wound back.
inline constexpr float longest_clock = 1000;

/// The playback position of a motion.
struct Playback {
  OptionalRef<MotionDef> motion;  ///< With none, a layer shows what lies below it.
  float phase = 0;                ///< From 0 to 1.
  float clock = 0;                ///< Seconds, for the clips that have no sync markers.
  float rate = 1;
  Vec2 cursor{};  ///< The position in the motion's blend space.
  SKULK_FIELDS(motion, phase, clock, rate, cursor)

  [[nodiscard]] bool has_ended(const MotionDef& def) const { return def.loops == 0 && phase >= 1; }
  /// How far through its clip one of the samples is, from 0 to 1.
  [[nodiscard]] float share_of(const MotionDef& def, const SampleDef& sample) const;
};

/// Receives animation events as playback advances.
class AnimationListener {
 public:
  virtual ~AnimationListener() = default;
  virtual void on_notify(Index motion, Index notify) = 0;
  /// Called when a motion that does not loop reaches its end.
  virtual void on_end(Index motion) = 0;
};

/// A bit for each of a motion's notifies.
using NotifyBits = std::uint64_t;

/// The notifies that the playback has already passed in its current cycle.
NotifyBits notifies_behind(const MotionDef& motion, const Playback& playback);

/// Advances a playback by any length of time, and returns the root motion in that time.
///
/// A notify is due once in each cycle, when the heaviest clip that has it reaches it, and fires if the clips
/// that have it make up half of the blend. `spent` holds the notifies already due in this cycle, so no change
/// of weights can repeat or skip one. `listener` may be null.
Travel advance(const AnimationDef& animation, Playback& playback, float seconds, NotifyBits& spent,
               AnimationListener* listener);

/// A fast path for playback: while the cursor stays put, the phase rises steadily and nothing fires before
/// the phase `until`.
struct Coast {
  float pace = 0;  ///< Phase per second.
  float until = 0;
  SKULK_FIELDS(pace, until)
};

/// Requires that can_coast is true of the motion.
Coast coast_of(const MotionDef& motion, const Playback& playback, NotifyBits spent);
/// False if the motion has root motion, or a notify in a clip without sync markers.
bool can_coast(const AnimationDef& animation, const MotionDef& motion);

/// How much longer than the clips' own the strides are, for a speed beyond a paced blend's samples. The pace
/// makes up the rest.
float stride_scale(const MotionDef& motion, const BlendWeights& weights, Vec2 cursor);

/// How long one cycle takes at a place in its blend space.
float cycle_seconds(const MotionDef& motion, Vec2 cursor);

}  // namespace skulk
