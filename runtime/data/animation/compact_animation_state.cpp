#include "runtime/data/animation/compact_animation_state.h"

namespace skulk {

Playback CompactAnimationState::playback(const AnimationDef& animation) const {
  if (motion == no_index) return {};
  return {motion, phase, clock, 1, cursor_of(animation.motions[motion], parameters)};
}

Animator CompactAnimationState::unfolded(const AnimationDef& animation) const {
  Animator whole{.parameters = parameters, .has_begun = has_begun};
  whole.layers[0] = {.mix = {playback(animation)}, .spent = spent, .resting = motion};
  for (LayerState& layer : whole.layers) layer.ticket = ticket;
  return whole;
}

bool CompactAnimationState::fold(const AnimationDef& animation, const Animator& whole) {
  const auto rests = [&](const LayerState& layer) {
    return layer.action == no_index && layer.shows_action == 0 && layer.mix.faded >= 1 &&
           layer.next_fade == usual_fade && layer.resting == layer.mix.now.motion &&
           (layer.resting == no_index || &layer == whole.layers.data());
  };
  const Playback& base = whole.layers[0].mix.now;
  if (!std::ranges::all_of(whole.layers, rests) || whole.inertialization_count > 0 ||
      whole.gaze.owner != no_index || whole.gaze.weight > 0 || !whole.stepping.is_at_rest() ||
      whole.state_fade != usual_fade ||
      (base.motion != no_index && !can_coast(animation, animation.motions[base.motion])))
    return false;
  motion = base.motion;
  spent = whole.layers[0].spent;
  phase = base.phase;
  clock = base.clock;
  coast = {};
  ticket = std::ranges::max(whole.layers, {}, &LayerState::ticket).ticket;
  has_begun = whole.has_begun;
  return true;
}

void CompactAnimationState::advance(const AnimationDef& animation, bool looks_again,
                                    AnimationListener& listener) {
  /// Keeps rounding from carrying it over the line.
  constexpr float margin = 1e-3F;
  if (motion == no_index) return;
  if (looks_again && phase < coast.until)
    coast = coast_of(animation.motions[motion], playback(animation), spent);
  // Where no clip sets a pace, the clock runs on until a float would lose the fractions of a step.
  if (const float next = phase + coast.pace * step_seconds;
      next + margin < coast.until && (!looks_again || clock <= longest_clock)) {
    phase = next;
    clock += step_seconds;
    return;
  }
  Playback now = playback(animation);
  skulk::advance(animation, now, step_seconds, spent, &listener);
  phase = now.phase;
  clock = now.clock;
  coast = coast_of(animation.motions[motion], now, spent);
}

}  // namespace skulk
