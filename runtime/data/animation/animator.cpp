#include "runtime/data/animation/animator.h"

#include "runtime/data/base/easing.h"

namespace skulk {

namespace {

/// False if there is no room yet. The oldest then hurries, so that the wait is short and nothing snaps.
bool add_inertialization(Animator& animator, const Inertialization& inertialization) {
  if (animator.inertialization_count < animator.inertializations.size()) {
    animator.inertializations[animator.inertialization_count++] = inertialization;
    return true;
  }
  constexpr float hurried_seconds = 0.1F;
  animator.inertializations[0].pace = std::max(animator.inertializations[0].pace, 1 / hurried_seconds);
  return false;
}

template <class Test>
void drop_inertializations(Animator& animator, const Test& is_over) {
  const auto freed = std::ranges::remove_if(
      std::span(animator.inertializations).first(animator.inertialization_count), is_over);
  std::ranges::fill(freed, Inertialization());
  animator.inertialization_count -= size_of(freed);
}

Fade fade_for(const AnimationDef& animation, const LayerState& layer, Index wanted) {
  const Index leaving = layer.mix.now.motion;
  Fade fade = animation.motions[wanted != no_index ? wanted : leaving].fade_in;
  if (layer.is_starting == 0 && leaving != no_index && (layer.shows_action != 0 || wanted == no_index))
    fade.seconds = animation.motions[leaving].fade_out;
  if (layer.next_fade >= 0) fade.seconds = layer.next_fade;
  return fade;
}

void follow_wish(const AnimationDef& animation, Animator& animator, Index index) {
  LayerState& layer = animator.layers[index];
  Mix& mix = layer.mix;
  const bool acts = layer.action != no_index;
  const Index wanted = acts ? layer.action : layer.resting;
  if (wanted != mix.now.motion || layer.is_starting != 0 || (animator.has_begun == 0 && wanted != no_index)) {
    Playback next{.motion = wanted, .rate = acts ? layer.action_rate : 1};
    NotifyBits spent = 0;
    if (wanted != no_index) {
      const MotionDef& motion = animation.motions[wanted];
      const bool keeps_step = animator.has_begun != 0 && motion.gait != 0 && mix.now.motion != no_index &&
                              animation.motions[mix.now.motion].gait == motion.gait;
      next.phase = keeps_step ? mix.now.phase : motion.first_phase;
      next.cursor = cursor_of(motion, animator.parameters);
      spent = keeps_step && wanted == mix.now.motion ? layer.spent : notifies_behind(motion, next);
    }
    const Fade fade = animator.has_begun != 0 ? fade_for(animation, layer, wanted) : Fade();
    if (fade.seconds <= 0) {
      drop_inertializations(
          animator, [&](const Inertialization& inertialization) { return inertialization.layer == index; });
      mix = {next};
    } else if (mix.faded >= 1 && fade.curve != FadeCurve::inertial) {
      mix = {next, mix.now, 0, fade};
    } else if (add_inertialization(animator, {index, mix, next, fade.seconds, 0, 1 / fade.seconds})) {
      mix = {next};
    } else {
      return;
    }
    layer.spent = spent;
  }
  if (!acts) mix.now.rate = 1;
  layer.shows_action = acts ? 1 : 0;
  layer.is_starting = 0;
  layer.next_fade = usual_fade;
}

/// Notes what a layer's action has come to, and passes the news on.
class LayerListener final : public AnimationListener {
 public:
  LayerListener(LayerState& layer, AnimationListener* next) : layer_(layer), next_(next) {}

  void on_notify(Index motion, Index notify) override {
    if (is_of_action()) layer_.heard |= NotifyBits{1} << notify;
    if (next_ != nullptr) next_->on_notify(motion, notify);
  }

  void on_end(Index motion) override {
    if (is_of_action()) {
      layer_.finished = layer_.ticket;
      layer_.action = no_index;
    }
    if (next_ != nullptr) next_->on_end(motion);
  }

 private:
  [[nodiscard]] bool is_of_action() const { return layer_.action != no_index && layer_.is_starting == 0; }

  LayerState& layer_;
  AnimationListener* next_;
};

}  // namespace

float Mix::weight() const {
  return eased(fade.curve, faded);
}

Animator Animator::at_start(const AnimationDef& animation) {
  Animator animator;
  for (Index index = 0; index < animation.parameters.size(); ++index)
    animator.parameters[index] = animation.parameters[index].initial;
  for (Index index = 0; index < animation.layers.size(); ++index) {
    animator.layers[index].resting = animation.layers[index].usual;
    follow_wish(animation, animator, index);
  }
  return animator;
}

Index Animator::start_action(const AnimationDef& animation, Index motion, float rate, float fade) {
  LayerState& layer = layers[animation.motions[motion].layer];
  layer.action = motion;
  layer.action_rate = rate;
  layer.heard = 0;
  layer.next_fade = fade;
  layer.is_starting = 1;
  return ++layer.ticket;
}

void Animator::stop_action(Index layer, Index ticket) {
  if (layers[layer].ticket != ticket) return;
  layers[layer].action = no_index;
  layers[layer].is_starting = 0;
}

bool Animator::is_open(const AnimationDef& animation, Index layer) const {
  const Index action = layers[layer].action;
  if (action == no_index ||
      std::ranges::count(animation.motions[action].windows, cancel_window, &WindowDef::name) == 0)
    return true;
  return layers[layer].is_starting == 0 && is_in_window(animation, layer, cancel_window);
}

bool Animator::is_in_window(const AnimationDef& animation, Index layer, std::string_view name) const {
  const Playback& playback = layers[layer].mix.now;
  if (playback.motion == no_index) return false;
  const MotionDef& motion = animation.motions[playback.motion];
  const float share = playback.share_of(motion, motion.samples.front());
  return std::ranges::any_of(motion.windows, [&](const WindowDef& window) {
    return window.name == name && share >= window.from && share <= window.to;
  });
}

void Animator::advance(const AnimationDef& animation, float seconds, AnimationListener* listener) {
  travel = {};
  for (Index index = 0; index < animation.layers.size(); ++index) {
    follow_wish(animation, *this, index);
    LayerState& layer = layers[index];
    Mix& mix = layer.mix;
    for (Playback* playback : {&mix.now, &mix.before}) {
      if (playback->motion != no_index)
        playback->cursor = cursor_of(animation.motions[playback->motion], parameters);
    }
    // What is fading out is silent, so an attack that was cut short does not land.
    NotifyBits all = ~NotifyBits{0};
    LayerListener noting(layer, listener);
    const Travel old = skulk::advance(animation, mix.before, seconds, all, nullptr);
    const Travel own = skulk::advance(animation, mix.now, seconds, layer.spent, &noting);
    if (mix.faded < 1) mix.faded += seconds / mix.fade.seconds;
    if (mix.faded >= 1) mix = {mix.now};
    if (index == 0)
      travel = {glm::mix(old.offset, own.offset, mix.weight()), glm::mix(old.yaw, own.yaw, mix.weight())};
  }
  for (Inertialization& inertialization : std::span(inertializations).first(inertialization_count))
    inertialization.progress += inertialization.pace * seconds;
  drop_inertializations(*this,
                        [](const Inertialization& inertialization) { return inertialization.progress >= 1; });
  has_begun = 1;
}

void Animator::turn_gaze(const LookDef& look, std::optional<Vec3> target, float seconds) {
  constexpr float easing_seconds = 0.25F;
  gaze.weight = std::clamp(gaze.weight + (target ? seconds : -seconds) / easing_seconds, 0.0F, 1.0F);
  if (gaze.weight == 0) gaze.angles = {};
  if (!target) return;
  const Vec3 line = *target - look.eyes;
  const Vec2 wanted =
      glm::clamp(Vec2(yaw_of(line), glm::degrees(portable::atan2(line.y, glm::length(on_ground(line))))),
                 -look.limits, look.limits);
  gaze.angles += glm::clamp(wanted - gaze.angles, -look.rate * seconds, look.rate * seconds);
}

}  // namespace skulk
