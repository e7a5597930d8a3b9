#pragma once

#include "runtime/data/animation/playback.h"
#include "runtime/data/animation/stepping.h"

namespace skulk {

/// What a layer shows: a motion, and perhaps the one that it is fading from.
struct Mix {
  Playback now;
  Playback before;
  float faded = 1;  ///< The fraction of the fade's time that has passed.
  Fade fade;
  SKULK_FIELDS(now, before, faded, fade)

  /// The blend weight of `now`, from 0 to 1.
  [[nodiscard]] float weight() const;
};

/// The moment at which a layer switched without a cross-fade. The difference between the two poses then, and
/// between their velocities, is added to later poses, and dies away.
struct Inertialization {
  Ref<LayerDef> layer;
  Mix from;
  Playback to;
  float seconds = 0;
  float progress = 0;  ///< From 0 to 1.
  float pace = 0;      ///< Progress per second.
  SKULK_FIELDS(layer, from, to, seconds, progress, pace)
};

/// As a fade time, this means "use the motion's own fade".
inline constexpr float usual_fade = -1;

struct LayerState {
  Mix mix;
  NotifyBits spent = 0;
  OptionalRef<MotionDef> resting;  ///< The motion that a state asks for.
  OptionalRef<MotionDef> action;   ///< Plays over `resting`, once or until it is stopped.
  float action_rate = 1;
  Index ticket = 0;      ///< Identifies the latest action. It rises with each new one.
  Index finished = 0;    ///< The ticket of the last action that played to its end.
  NotifyBits heard = 0;  ///< The notifies that the latest action has fired.
  float next_fade = usual_fade;
  std::uint8_t is_starting = 0;  ///< The action has yet to take the layer over.
  std::uint8_t shows_action = 0;
  SKULK_FIELDS(mix, spent, resting, action, action_rate, ticket, finished, heard, next_fade, is_starting,
               shows_action)
};

struct Gaze {
  OptionalRef<row::Part> owner;  ///< The node that set the gaze. With none, the clips control the head.
  OptionalRef<Identity> agent;
  Vec3 point{};   ///< Where to look if `agent` is not set.
  Vec2 angles{};  ///< Degrees to the left, and up.
  float weight = 0;
  SKULK_FIELDS(owner, agent, point, angles, weight)
};

/// The position in a motion's blend space that the parameters select.
inline Vec2 cursor_of(const MotionDef& motion, const std::array<float, max_parameters>& parameters) {
  const auto value = [&](Index parameter) { return parameter == no_index ? 0 : parameters[parameter]; };
  return {value(motion.axes[0]), value(motion.axes[1])};
}

/// The playback state from which a character's pose is computed: times and weights, but no joint transforms.
struct Animator {
  std::array<LayerState, max_layers> layers{};
  std::array<Inertialization, 6> inertializations{};  ///< The oldest first.
  Index inertialization_count = 0;
  std::array<float, max_parameters> parameters{};
  Gaze gaze;
  Travel travel;  ///< The last step's root motion.
  Stepping stepping;

  std::uint8_t has_begun = 0;
  float state_fade = usual_fade;  ///< The fade time of the chart transition just taken.
  SKULK_FIELDS(layers, inertializations, inertialization_count, parameters, gaze, travel, stepping, has_begun,
               state_fade)
  SKULK_FORMERLY({"inertializations", "jolts"}, {"inertialization_count", "jolt_count"})

  /// An animator with each layer at the start of its default motion.
  static Animator at_start(const AnimationDef& animation);

  /// Plays a motion over its layer's resting motion, from the next advance. Returns a ticket that identifies
  /// the action.
  Index start_action(const AnimationDef& animation, Index motion, float rate = 1, float fade = usual_fade);
  /// Does nothing if that action is over, or has been replaced.
  void stop_action(Index layer, Index ticket);
  /// Whether a layer has no action, or one that may be replaced now.
  [[nodiscard]] bool is_open(const AnimationDef& animation, Index layer) const;
  /// Whether what a layer plays is within a window with this name.
  [[nodiscard]] bool is_in_window(const AnimationDef& animation, Index layer, std::string_view name) const;

  /// Starts the requested motions, and advances playback by `seconds`. `listener` may be null.
  void advance(const AnimationDef& animation, float seconds, AnimationListener* listener);
  /// Turns the head towards a point in the character's space. Without a target, the gaze fades out.
  void turn_gaze(const LookDef& look, std::optional<Vec3> target, float seconds);
};

}  // namespace skulk
