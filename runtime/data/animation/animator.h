#pragma once

#include "runtime/data/animation/playback.h"

namespace skulk {

/// What a layer shows: a motion, and perhaps the one that it is fading from.
struct Mix {
  Playback now;
  Playback before;
  float faded = 1;  ///< The share of the fade's time that has passed.
  Fade fade;
  SKULK_FIELDS(now, before, faded, fade)

  /// How much `now` counts.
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
  float pace = 0;      ///< Progress in a second.
  SKULK_FIELDS(layer, from, to, seconds, progress, pace)
};

/// Asks for each motion's own fade.
inline constexpr float usual_fade = -1;

struct LayerState {
  Mix mix;
  NotifyBits spent = 0;
  OptionalRef<MotionDef> resting;  ///< The motion that a state asks for.
  OptionalRef<MotionDef> action;   ///< One that plays over that, once or until it is stopped.
  float action_rate = 1;
  Index ticket = 0;      ///< Counts the actions.
  Index finished = 0;    ///< The ticket of the last that played to its end.
  NotifyBits heard = 0;  ///< Of the last action.
  float next_fade = usual_fade;
  std::uint8_t is_starting = 0;  ///< The action has yet to take the layer over.
  std::uint8_t shows_action = 0;
  SKULK_FIELDS(mix, spent, resting, action, action_rate, ticket, finished, heard, next_fade, is_starting,
               shows_action)
};

struct Gaze {
  OptionalRef<row::Part> owner;  ///< The node that set it. With none, the head is left to the clips.
  OptionalRef<Identity> agent;
  Vec3 point{};   ///< Unless it is on an agent.
  Vec2 angles{};  ///< Degrees to the left, and up.
  float weight = 0;
  SKULK_FIELDS(owner, agent, point, angles, weight)
};

/// A motion's place in its blend space.
inline Vec2 cursor_of(const MotionDef& motion, const std::array<float, max_parameters>& parameters) {
  const auto value = [&](Index parameter) { return parameter == no_index ? 0 : parameters[parameter]; };
  return {value(motion.axes[0]), value(motion.axes[1])};
}

/// All that a character's pose follows from. It holds times and weights, and no joint.
struct Animator {
  std::array<LayerState, max_layers> layers{};
  std::array<Inertialization, 6> inertializations{};  ///< The oldest first.
  Index inertialization_count = 0;
  std::array<float, max_parameters> parameters{};
  Gaze gaze;
  Travel travel;  ///< The last step's root motion.

  std::uint8_t has_begun = 0;
  float state_fade = usual_fade;  ///< Of the transition that a chart has just taken.
  SKULK_FIELDS(layers, inertializations, inertialization_count, parameters, gaze, travel, has_begun,
               state_fade)
  SKULK_FORMERLY({"inertializations", "jolts"}, {"inertialization_count", "jolt_count"})

  /// At the start of each layer's usual motion.
  static Animator at_start(const AnimationDef& animation);

  /// Plays a motion over what its layer rests on, from the next advance. Gives a ticket.
  Index start_action(const AnimationDef& animation, Index motion, float rate = 1, float fade = usual_fade);
  /// Does nothing if that action is over, or has been replaced.
  void stop_action(Index layer, Index ticket);
  /// Whether a layer has no action, or one that may be replaced now.
  [[nodiscard]] bool is_open(const AnimationDef& animation, Index layer) const;
  /// Whether what a layer plays is within a window with this name.
  [[nodiscard]] bool is_in_window(const AnimationDef& animation, Index layer, std::string_view name) const;

  /// Starts what has been asked for, and lets time pass. `listener` may be null.
  void advance(const AnimationDef& animation, float seconds, AnimationListener* listener);
  /// Turns the head towards a point in the character's space, or with none lets it go.
  void turn_gaze(const LookDef& look, std::optional<Vec3> target, float seconds);
};

}  // namespace skulk
