#pragma once

#include <algorithm>

#include "core/schema/choices.h"
#include "runtime/data/animation/blend_space.h"
#include "runtime/data/animation/clip.h"
#include "runtime/data/base/ref.h"

namespace skulk {

struct Fade {
  float seconds = 0;
  FadeCurve curve = FadeCurve::smooth;
  SKULK_FIELDS(seconds, curve)
};

/// One clip's part in a motion.
struct SampleDef {
  Ref<ClipDef> clip;
  float seconds = 0;  ///< That one pass takes, at the clip's rate. Above zero.
  /// Where each equal stretch of the motion's phase begins, and the last ends, as rising shares of the clip.
  /// With none, the clip runs on its own clock.
  std::vector<float> marks;
  /// For each of the motion's notifies, its phase: the motion's, or on its own clock the clip's. Below zero
  /// if this clip lacks it.
  std::vector<float> cues;
  SKULK_FIELDS(clip, seconds, marks, cues)

  [[nodiscard]] bool is_in_step() const { return !marks.empty(); }
  /// The share of the clip at a phase of the motion. It may pass one.
  [[nodiscard]] float share_at(float phase) const;
  /// The reverse, for a share below one.
  [[nodiscard]] float phase_at(float share) const;
};

/// A stretch of a clip, as shares of it.
struct WindowDef {
  std::string name;
  float from = 0;
  float to = 0;
  SKULK_FIELDS(name, from, to)
};

/// While an action has windows with this name, another may replace it only within them.
inline constexpr std::string_view cancel_window = "cancel";

/// What a layer can play: a clip, or a blend space of clips.
struct MotionDef {
  std::string id;
  std::vector<SampleDef> samples;
  BlendSpace space;  ///< A point for each sample.
  std::array<OptionalRef<ParameterDef>, 2> axes{};
  Ref<LayerDef> layer;
  Index stretches = 1;
  std::uint64_t gait = 0;  ///< Of its markers' names, if it has any. A motion with the same keeps its phase.
  float first_phase = 0;
  std::uint8_t loops = 0;
  std::uint8_t is_paced = 0;  ///< The axes are speeds, and its animation state makes the feet match them.
  Fade fade_in;
  float fade_out = 0;  ///< Seconds.
  std::vector<std::string> notifies;
  std::vector<WindowDef> windows;
  SKULK_FIELDS(id, samples, space, axes, layer, stretches, gait, first_phase, loops, is_paced, fade_in,
               fade_out, notifies, windows)
};

struct LayerDef {
  std::vector<float> mask;              ///< For each joint.
  OptionalRef<ParameterDef> parameter;  ///< That the mask is multiplied by.
  OptionalRef<MotionDef> usual;         ///< The motion that it plays when nothing asks for another.
  std::uint8_t is_additive = 0;
  OptionalRef<ClipDef>
      reference;  ///< The clip whose first frame an additive motion departs from, if not its own.
  SKULK_FIELDS(mask, parameter, usual, is_additive, reference)
};

struct ParameterDef {
  std::string id;
  ParameterSource source = ParameterSource::key;
  float initial = 0;
  float easing = 0;  ///< The share of the way to a new value that it goes in a step.
  SKULK_FIELDS(id, source, initial, easing)
};

struct LookDef {
  std::vector<Joint> joints;  ///< From the lowest to the head. Empty if it cannot look round.
  Vec3 eyes{};
  Vec3 ahead{};    ///< In the head's own space.
  Vec2 limits{};   ///< Degrees sideways, and up or down.
  float rate = 0;  ///< °/s
  SKULK_FIELDS(joints, eyes, ahead, limits, rate)
};

struct LegDef {
  Joint hip = 0;
  Joint knee = 0;
  Joint foot = 0;
  float reach = 0;  ///< Metres that the ground may be above or below the character's.
  SKULK_FIELDS(hip, knee, foot, reach)
};

struct SocketDef {
  std::string id;
  Joint joint = 0;
  Mat4 offset{1};
  SKULK_FIELDS(id, joint, offset)
};

/// A character's skeleton, and all that it can do.
struct AnimationDef {
  Skeleton skeleton;
  Mat4 space{1};  ///< From the file's units and axes to metres, upright and facing +Z.
  float height = 1;
  std::vector<ClipDef> clips;
  std::vector<MotionDef> motions;
  std::vector<LayerDef> layers;  ///< The base first.
  std::vector<ParameterDef> parameters;
  LookDef look;
  std::vector<LegDef> legs;
  std::vector<SocketDef> sockets;
  SKULK_FIELDS(skeleton, space, height, clips, motions, layers, parameters, look, legs, sockets)
};

/// The place of the one with this id, or no_index.
template <class Def>
Index index_by_id(const std::vector<Def>& list, std::string_view id) {
  const auto found = std::ranges::find(list, id, &Def::id);
  return found == list.end() ? no_index : static_cast<Index>(found - list.begin());
}

/// A state that plays a motion while it is active.
struct StatePlay {
  Ref<row::Part> part;  ///< Among the brain's parts, and then the director's.
  Ref<MotionDef> motion;
  SKULK_FIELDS(part, motion)
};

/// How an archetype is animated.
struct AnimationBinding {
  OptionalRef<AnimationDef> animation;
  OptionalRef<BrainDef>
      director;  ///< The brain that is the animation's own chart. Its first keys are the parameters.
  float scale = 1;
  std::vector<Index> inputs;     ///< For each parameter, the brain's key or part that it reads, or no_index.
  std::vector<StatePlay> plays;  ///< On one layer, the last wins.
  SKULK_FIELDS(animation, director, scale, inputs, plays)
};

}  // namespace skulk
