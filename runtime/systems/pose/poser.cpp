#include "runtime/systems/pose/poser.h"

namespace skulk {

namespace {

Playback a_step_later(const AnimationDef& animation, Playback playback) {
  NotifyBits all = ~NotifyBits{0};
  advance(animation, playback, step_seconds, all, nullptr);
  return playback;
}

/// What is left of an offset that began with a velocity, given as the way that it would go in the whole time.
Vec3 died_away(Vec3 offset, Vec3 way, float leeway, float progress) {
  // A clip that jumps has no velocity worth keeping.
  const float most = 6 * glm::length(offset) + leeway;
  if (const float length = glm::length(way); length > most) way *= most / length;
  const float left = 1 - progress;
  return left * left * (offset * (1 + 2 * progress) + way * progress);
}

}  // namespace

void Poser::sample(const AnimationDef& animation, const LayerDef& layer, const Playback& playback,
                   Pose& out) {
  if (playback.motion == no_index) {
    if (layer.is_additive != 0) {
      std::ranges::fill(out, Transform());
    } else {
      out = below_;
    }
    return;
  }
  const MotionDef& motion = animation.motions[playback.motion];
  std::array<ClipSample, 3> samples;
  std::size_t count = 0;
  for (const auto& [index, weight] : motion.space.weights_at(playback.cursor)) {
    const ClipDef& clip = animation.clips[motion.samples[index].clip];
    samples[count++] = {&clip, playback.share_of(motion, motion.samples[index]) * clip.duration(), weight};
  }
  sample_clips(std::span(samples).first(count), out);
  if (layer.is_additive == 0) return;

  const std::vector<Transform>& reference =
      animation.clips[layer.reference != no_index ? layer.reference.index : motion.samples.front().clip.index]
          .frames;
  for (Joint joint = 0; joint < out.size(); ++joint) {
    const Transform& base = reference[joint];
    out[joint] = {glm::conjugate(base.rotation) * out[joint].rotation,
                  out[joint].translation - base.translation, out[joint].scale - base.scale + 1.0F};
  }
}

void Poser::sample(const AnimationDef& animation, const LayerDef& layer, const Mix& mix, Pose& out) {
  sample(animation, layer, mix.now, out);
  if (mix.faded >= 1) return;
  sample(animation, layer, mix.before, fading_);
  const float weight = mix.weight();
  for (Joint joint = 0; joint < out.size(); ++joint)
    out[joint] = skulk::mix(fading_[joint], out[joint], weight);
}

void Poser::add_inertialization(const AnimationDef& animation, const Inertialization& inertialization) {
  const LayerDef& layer = animation.layers[inertialization.layer];
  auto& [from, to, next_from, next_to] = moments_;
  const Mix& mix = inertialization.from;
  sample(animation, layer, mix, from);
  sample(animation, layer, inertialization.to, to);
  sample(animation, layer,
         Mix{a_step_later(animation, mix.now), a_step_later(animation, mix.before),
             mix.faded < 1 ? mix.faded + step_seconds / mix.fade.seconds : 1, mix.fade},
         next_from);
  sample(animation, layer, a_step_later(animation, inertialization.to), next_to);

  const float steps = inertialization.seconds / step_seconds;
  for (Joint joint = 0; joint < layer_.size(); ++joint) {
    const Quat turn = from[joint].rotation * glm::conjugate(to[joint].rotation);
    const Quat next_turn = next_from[joint].rotation * glm::conjugate(next_to[joint].rotation);
    constexpr float leeway_radians = 1.5F;
    layer_[joint].rotation =
        turn_of(died_away(turn_vector(turn), turn_vector(next_turn * glm::conjugate(turn)) * steps,
                          leeway_radians, inertialization.progress)) *
        layer_[joint].rotation;
    for (Vec3 Transform::* part : {&Transform::translation, &Transform::scale}) {
      const Vec3 offset = from[joint].*part - to[joint].*part;
      layer_[joint].*part +=
          died_away(offset, (next_from[joint].*part - next_to[joint].*part - offset) * steps, 0,
                    inertialization.progress);
    }
  }
}

std::span<const Mat4> Poser::pose(const AnimationDef& animation, const Animator& animator,
                                  const Ground* ground, const Travel& moved) {
  const Skeleton& skeleton = animation.skeleton;
  if (model_.size() != skeleton.size()) {
    model_.resize(skeleton.size());
    for (Pose* each : {&below_, &layer_, &fading_}) each->resize(skeleton.size());
    for (Pose& each : moments_) each.resize(skeleton.size());
  }
  const auto inertializations = std::span(animator.inertializations).first(animator.inertialization_count);
  for (Index index = 0; index < animation.layers.size(); ++index) {
    const LayerDef& layer = animation.layers[index];
    const Mix& mix = animator.layers[index].mix;
    const bool is_plain =
        mix.faded >= 1 && std::ranges::count(inertializations, index, &Inertialization::layer) == 0;
    if (index == 0 && (!is_plain || mix.now.motion == no_index)) below_ = skeleton.rest;
    if (is_plain && mix.now.motion == no_index) continue;

    sample(animation, layer, mix, layer_);
    // The newest first, since each was measured without those before it.
    for (auto inertialization = inertializations.rbegin(); inertialization != inertializations.rend();
         ++inertialization) {
      if (inertialization->layer == index) add_inertialization(animation, *inertialization);
    }
    if (index == 0) {
      std::swap(below_, layer_);
      continue;
    }
    const float strength =
        layer.parameter == no_index ? 1 : std::clamp(animator.parameters[layer.parameter], 0.0F, 1.0F);
    for (Joint joint = 0; joint < skeleton.size(); ++joint) {
      const float weight = layer.mask[joint] * strength;
      Transform& below = below_[joint];
      if (weight == 0) continue;
      if (layer.is_additive == 0) {
        below = skulk::mix(below, layer_[joint], weight);
      } else {
        const Transform& added = layer_[joint];
        below = {below.rotation * turn_of(turn_vector(added.rotation) * weight),
                 below.translation + added.translation * weight, below.scale + (added.scale - 1.0F) * weight};
      }
    }
  }
  skeleton.to_model(below_, animation.space, model_);

  morph_weights_.clear();
  for (const Transform& morph : std::span(below_).last(skeleton.morph_count))
    morph_weights_.push_back(morph.translation.x);

  plant_feet(animation, animator, moved, ground, model_);
  if (const Gaze& gaze = animator.gaze; gaze.weight > 0 && !animation.look.joints.empty())
    look_along(skeleton, animation.look, rotation_matrix({-gaze.angles.y, gaze.angles.x, 0})[2],
               glm::smoothstep(0.0F, 1.0F, gaze.weight), model_);
  return model_;
}

Mat4 socket_in(const SocketDef& socket, std::span<const Mat4> pose) {
  return Transform{rotation_of(pose[socket.joint]), origin_of(pose[socket.joint])}.matrix() * socket.offset;
}

}  // namespace skulk
