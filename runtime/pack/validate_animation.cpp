#include "runtime/pack/validator.h"

namespace skulk::validation {
namespace {

void validate_motion(const Validator& check, const MotionDef& motion) {
  const BlendSpace& space = motion.space;
  check.require(!motion.samples.empty() && space.points.size() == motion.samples.size() &&
                motion.notifies.size() <= max_notifies);
  check.require(motion.stretches > 0 && motion.stretches < 0x10000 && motion.first_phase >= 0 &&
                motion.first_phase <= 1);
  check.at_least(tiny, {space.extent.x, space.extent.y});
  for (const auto& edge : space.edges) check.index(std::ranges::max(edge), space.points);
  for (const auto& triangle : space.triangles) check.index(std::ranges::max(triangle), space.points);
  for (const SampleDef& sample : motion.samples) {
    check.require(sample.seconds >= tiny && sample.cues.size() == motion.notifies.size());
    if (!sample.is_in_step()) continue;
    // They go round the clip once.
    check.require(sample.marks.size() == motion.stretches + 1 && std::ranges::is_sorted(sample.marks) &&
                  sample.marks.front() >= 0 && sample.marks.front() <= 1 &&
                  std::abs(sample.marks.back() - sample.marks.front() - 1) < 0.01F);
  }
}

}  // namespace

void validate_animation(const Definitions& definitions, const AnimationDef& animation) {
  const Validator check{definitions, "an animation"};
  const Skeleton& skeleton = animation.skeleton;
  const std::size_t joints = skeleton.parents.size();
  check.require(joints > 0 && joints <= max_joints && skeleton.names.size() == joints &&
                skeleton.rest.size() == joints && skeleton.morph_count < joints);
  for (Joint morph = skeleton.first_morph(); morph < joints; ++morph)
    check.index(skeleton.parents[morph], skeleton.parents);
  for (Joint joint = 0; joint < joints; ++joint)
    check.require(skeleton.parents[joint] < joint || skeleton.parents[joint] == no_joint);
  for (const ClipDef& clip : animation.clips) {
    check.require(!clip.times.empty() && clip.times.front() == 0 && std::ranges::is_sorted(clip.times));
    check.require(clip.frames.size() == clip.times.size() * joints &&
                  (clip.travel.empty() || clip.travel.size() == clip.times.size()));
  }
  check.require(!animation.layers.empty() && animation.layers.size() <= max_layers &&
                animation.parameters.size() <= max_parameters && animation.legs.size() <= max_legs);
  for (const MotionDef& motion : animation.motions) {
    validate_motion(check, motion);
    if (motion.locks_feet == 0) continue;
    check.require(!animation.legs.empty() && motion.loops != 0);
    for (const SampleDef& sample : motion.samples)
      check.require(animation.clips[sample.clip].feet.size() >= 2 * animation.legs.size());
    for (const LegDef& leg : animation.legs) check.at_least(tiny, {leg.length});
  }
  for (const LayerDef& layer : animation.layers) {
    check.require(&layer == animation.layers.data() || layer.mask.size() == joints);
  }
  for (const ParameterDef& parameter : animation.parameters)
    check.require(parameter.easing >= 0 && parameter.easing <= 1);
  for (const Joint joint : animation.look.joints) check.index(joint, skeleton.parents);
  for (const LegDef& leg : animation.legs)
    check.index(std::max({leg.hip, leg.knee, leg.foot}), skeleton.parents);
  for (const SocketDef& socket : animation.sockets) check.index(socket.joint, skeleton.parents);
}

void validate_animation_binding(const Definitions& definitions, const ArchetypeDef& archetype) {
  const Validator check{definitions, "an archetype's animation"};
  const AnimationBinding& animation_binding = archetype.animation_binding;
  if (animation_binding.animation == no_index) return check.require(animation_binding.director == no_index);
  const AnimationDef& animation = definitions.animations[animation_binding.animation];
  const BrainDef& brain = definitions.brains[archetype.brain];
  Index parts = brain.parts();
  if (animation_binding.director != no_index) {
    parts += definitions.brains[animation_binding.director].parts();
    check.require(definitions.brains[animation_binding.director].keys.size() >= animation.parameters.size());
  }
  check.require(animation_binding.scale >= tiny &&
                animation_binding.inputs.size() == animation.parameters.size());
  for (const Index socket : animation_binding.held) check.index(socket, animation.sockets);
  for (Index parameter = 0; parameter < animation_binding.inputs.size(); ++parameter) {
    const Index input = animation_binding.inputs[parameter];
    check.require(input == no_index || input < (animation.parameters[parameter].source == ParameterSource::key
                                                    ? size_of(brain.keys)
                                                    : parts));
  }
}

}  // namespace skulk::validation
