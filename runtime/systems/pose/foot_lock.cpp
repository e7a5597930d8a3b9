#include "runtime/systems/pose/foot_lock.h"

namespace skulk {

namespace {

constexpr float swing_seconds = 0.2F;
constexpr float lag_seconds = 0.1F;
constexpr float most_pivot = 50;  // Degrees. Beyond it, a planted foot turns with the body.

// Gaps that make a foot step, as shares of the leg's length.
constexpr float gap_at_rest = 0.008F;
constexpr float gap_when_slow = 0.2F;
constexpr float gap_at_any_speed = 0.55F;

void add_feet(const AnimationDef& animation, const Playback& playback, float strength, ClipFeet& feet) {
  const MotionDef& motion = animation.motions[playback.motion];
  const BlendWeights weights = motion.space.weights_at(playback.cursor);
  const std::size_t legs = animation.legs.size();
  feet.stride_scale += (stride_scale(motion, weights, playback.cursor) - 1) * strength;
  for (const auto& [index, weight] : weights) {
    const SampleDef& sample = motion.samples[index];
    const std::vector<FootKey>& keys = animation.clips[sample.clip].feet;
    feet.hip_height += animation.clips[sample.clip].hip_height * weight * strength;
    const std::size_t gaps = keys.size() / legs - 1;
    const float place = playback.share_of(motion, sample) * static_cast<float>(gaps);
    const std::size_t moment = std::min(static_cast<std::size_t>(place), gaps - 1);
    const float later = (place - static_cast<float>(moment)) * weight * strength;
    const float earlier = weight * strength - later;
    for (std::size_t leg = 0; leg < legs; ++leg) {
      const FootKey& from = keys[moment * legs + leg];
      const FootKey& to = keys[(moment + 1) * legs + leg];
      feet.keys[leg].position += from.position * earlier + to.position * later;
      feet.keys[leg].lift += from.lift * earlier + to.lift * later;
    }
  }
}

bool are_legs_overlaid(const AnimationDef& animation, const Animator& animator) {
  for (Index index = 1; index < animation.layers.size(); ++index) {
    const LayerDef& layer = animation.layers[index];
    const Mix& mix = animator.layers[index].mix;
    if ((mix.now.motion != no_index || mix.faded < 1) &&
        (layer.parameter == no_index || animator.parameters[layer.parameter] > 0) &&
        (layer.is_additive == 0 && layer.mask[animation.legs.front().foot] > 0))
      return true;
  }
  return false;
}

/// Zero once it is too small to see, so that the state comes to rest.
float eased_towards(float value, float target, float seconds, float least) {
  value += (target - value) * step_seconds / (seconds + step_seconds);
  return target == 0 && std::abs(value) < least ? 0 : value;
}

void follow_turns(const AnimationDef& animation, const Travel& ahead, Stepping& stepping) {
  constexpr float gravity = 9.81F;
  /// A real runner leans until its weight balances the turn. A game's turns are too sharp for all of that.
  constexpr float share_of_balance = 0.25F;
  constexpr float most_lean = glm::radians(12.0F);
  constexpr float lean_seconds = 0.15F;
  const Vec2 velocity = ahead.offset / step_seconds;
  stepping.speed = eased_towards(stepping.speed, glm::length(velocity), lag_seconds, 0.02F);
  stepping.turn_lag =
      eased_towards(stepping.turn_lag, ahead.yaw / step_seconds * lag_seconds, lag_seconds, 0.5F);
  Vec2 lean =
      Vec2(velocity.y, -velocity.x) * (glm::radians(ahead.yaw) / step_seconds * share_of_balance / gravity);
  lean *= animation.lean * most_lean / std::max(glm::length(lean), most_lean);
  for (int axis = 0; axis < 2; ++axis)
    stepping.lean[axis] = eased_towards(stepping.lean[axis], lean[axis], lean_seconds, 1e-3F);
}

void lift(FootLock& foot, float hop) {
  foot = {.gap = foot.gap, .progress = step_seconds / swing_seconds, .hop = hop};
}

/// The feet of one character in one step.
class Stepper {
 public:
  Stepper(const AnimationDef& animation, const ClipFeet& clip, Stepping& stepping)
      : legs_(animation.legs),
        clip_(clip),
        stepping_(stepping),
        feet_(std::span(stepping.feet).first(legs_.size())),
        contact_(contact_share * animation.height) {}

  void follow_clip(const Travel& moved, const Travel& ahead) {
    const bool begins = std::exchange(stepping_.is_locking, 1) == 0;
    for (std::size_t leg = 0; leg < feet_.size(); ++leg) {
      FootLock& foot = feet_[leg];
      const FootKey& key = clip_.keys[leg];
      if (foot.is_planted != 0) {
        foot.place = moved.up_to(foot.place);
        foot.place.yaw = std::clamp(foot.place.yaw, ahead.yaw - most_pivot, ahead.yaw + most_pivot);
      } else if (key.lift <= contact_ && !foot.is_stepping()) {
        const Travel offset = foot.offset();
        const Travel own{on_ground(key.position) + offset.offset, offset.yaw};
        // The lock begins a step after the body does, and a foot stays where it stood before that.
        foot = {.is_planted = 1, .place = begins ? moved.up_to(own) : ahead.then(own)};
      }
      if (foot.is_planted == 0) continue;
      foot.gap = ahead.up_to(foot.place);
      foot.gap.offset -= on_ground(key.position);
      if (key.lift > contact_) lift(foot, 0);
    }
  }

  /// False if the character has come to rest, with every foot where the clip has it.
  bool take_steps() {
    const bool is_at_rest = stepping_.speed == 0 && stepping_.turn_lag == 0;
    std::size_t lifted = 0;
    std::size_t neediest = 0;
    for (std::size_t leg = 0; leg < feet_.size(); ++leg) {
      if (feet_[leg].is_planted != 0 &&
          glm::length(feet_[leg].gap.offset) > gap_at_any_speed * legs_[leg].length)
        step(leg);
      lifted += feet_[leg].is_planted == 0 ? 1 : 0;
      if (need_of(leg) > need_of(neediest)) neediest = leg;
    }
    const bool is_slow = stepping_.speed < 0.5F * legs_[neediest].length;
    const bool is_needed = is_slow && need_of(neediest) > (is_at_rest ? gap_at_rest : gap_when_slow);
    // Half of the feet always stay down.
    if (is_needed && 2 * lifted + 2 <= std::max<std::size_t>(feet_.size(), 2)) step(neediest);
    return !is_at_rest || is_needed || std::ranges::any_of(feet_, &FootLock::is_stepping);
  }

 private:
  /// A planted foot's gap, as a share of its leg. A twist of 30° counts as much as `gap_when_slow`.
  [[nodiscard]] float need_of(std::size_t leg) const {
    const FootLock& foot = feet_[leg];
    return foot.is_planted == 0 ? 0
                                : std::max(glm::length(foot.gap.offset) / legs_[leg].length,
                                           squared(foot.gap.yaw / 30) * gap_when_slow);
  }

  void step(std::size_t leg) {
    lift(feet_[leg], std::max(2 * contact_, std::min(0.5F * need_of(leg), 0.1F) * legs_[leg].length));
  }

  std::span<const LegDef> legs_;
  const ClipFeet& clip_;
  Stepping& stepping_;
  std::span<FootLock> feet_;
  float contact_;
};

}  // namespace

std::optional<ClipFeet> ClipFeet::of(const AnimationDef& animation, const Animator& animator) {
  const LayerState& base = animator.layers[0];
  const auto locks = [&](const Playback& playback) {
    return playback.motion != no_index && animation.motions[playback.motion].locks_feet != 0;
  };
  if (base.shows_action != 0 || !locks(base.mix.now) || (base.mix.faded < 1 && !locks(base.mix.before)) ||
      std::ranges::count(std::span(animator.inertializations).first(animator.inertialization_count), Index{0},
                         &Inertialization::layer) > 0 ||
      are_legs_overlaid(animation, animator))
    return std::nullopt;
  ClipFeet feet;
  const float weight = base.mix.faded < 1 ? base.mix.weight() : 1;
  add_feet(animation, base.mix.now, weight, feet);
  if (base.mix.faded < 1) add_feet(animation, base.mix.before, 1 - weight, feet);
  for (std::size_t leg = 0; leg < animation.legs.size(); ++leg) {
    Vec3& position = feet.keys[leg].position;
    const Vec2 stretch = (on_ground(position) - animation.legs[leg].hip_place) * (feet.stride_scale - 1);
    position += Vec3(stretch.x, 0, stretch.y);
  }
  return feet;
}

void step_feet(const AnimationDef& animation, Animator& animator, const Travel& moved, const Travel& ahead,
               bool may_lock) {
  Stepping& stepping = animator.stepping;
  const std::span<FootLock> feet = std::span(stepping.feet).first(animation.legs.size());
  for (FootLock& foot : feet) {
    foot.progress += step_seconds / swing_seconds;
    if (foot.progress > 0.999F) foot.progress = 1;
  }
  const std::optional<ClipFeet> clip = may_lock ? ClipFeet::of(animation, animator) : std::nullopt;
  follow_turns(animation, clip ? ahead : Travel(), stepping);
  if (clip && (stepping.is_locking != 0 || stepping.speed != 0 || stepping.turn_lag != 0)) {
    Stepper stepper(animation, *clip, stepping);
    stepper.follow_clip(moved, ahead);
    if (stepper.take_steps()) return;
  }
  stepping.is_locking = 0;
  for (FootLock& foot : feet) {
    if (foot.is_planted != 0) lift(foot, 0);
  }
}

}  // namespace skulk
