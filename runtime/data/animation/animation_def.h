#pragma once

#include <algorithm>

#include "core/base/limb.h"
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
  float seconds = 0;  ///< The length of one pass at the clip's rate. Above zero.
  /// Sync markers, as rising fractions of the clip. The motion's phase is split into equal stretches, and
  /// these are their boundaries. With none, the clip is unsynchronised and runs on its own clock.
  std::vector<float> marks;
  /// When each of the motion's notifies fires: a phase of the motion, or of the clip if that is
  /// unsynchronised. Negative if this clip lacks the notify.
  std::vector<float> cues;
  SKULK_FIELDS(clip, seconds, marks, cues)

  [[nodiscard]] bool is_in_step() const { return !marks.empty(); }
  /// Converts a phase of the motion to a fraction of the clip. The result may exceed 1.
  [[nodiscard]] float share_at(float phase) const;
  /// The inverse of share_at, for a fraction below 1.
  [[nodiscard]] float phase_at(float share) const;
};

/// A named time range of a clip, in fractions of its length.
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
  std::uint64_t gait = 0;  ///< Hash of the sync markers' names, or 0. Equal gaits carry the phase over.
  float first_phase = 0;
  std::uint8_t loops = 0;
  std::uint8_t is_paced = 0;  ///< The axes are speeds, and it plays at the pace at which the feet match them.
  Fade fade_in;
  float fade_out = 0;  ///< Seconds.
  std::vector<std::string> notifies;
  std::vector<WindowDef> windows;
  std::uint8_t locks_feet = 0;
  SKULK_FIELDS(id, samples, space, axes, layer, stretches, gait, first_phase, loops, is_paced, fade_in,
               fade_out, notifies, windows, locks_feet)
};

struct LayerDef {
  std::vector<float> mask;              ///< For each joint.
  OptionalRef<ParameterDef> parameter;  ///< Multiplies the mask.
  OptionalRef<MotionDef> usual;         ///< The default motion, played when no other is asked for.
  std::uint8_t is_additive = 0;
  /// The additive reference pose is this clip's first frame, or else that of the motion's first clip.
  OptionalRef<ClipDef> reference;
  SKULK_FIELDS(mask, parameter, usual, is_additive, reference)
};

struct ParameterDef {
  std::string id;
  ParameterSource source = ParameterSource::key;
  float initial = 0;
  float easing = 0;  ///< The fraction of the gap to a new value that is closed in each step.
  SKULK_FIELDS(id, source, initial, easing)
};

struct LookDef {
  std::vector<Joint> joints;  ///< From the lowest joint to the head. Empty if the head cannot turn.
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
  float reach = 0;  ///< Foot IK range: metres above or below the character's origin.
  float length = 0;
  Vec2 hip_place{};  ///< Over the ground, at rest. A stride is scaled about it.
  SKULK_FIELDS(hip, knee, foot, reach, length, hip_place)

  [[nodiscard]] Limb limb() const { return {hip, knee, foot}; }
};

inline constexpr std::size_t max_legs = 8;

struct SocketDef {
  std::string id;
  Joint joint = 0;
  Mat4 offset{1};
  std::string model;     ///< The file of what it holds, if anything.
  Mat4 model_offset{1};  ///< From that file's space to the joint's.
  SKULK_FIELDS(id, joint, offset, model, model_offset)
};

/// A character's skeleton, with its clips, motions, layers and IK set-up.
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
  float lean = 0;               ///< Multiplies the lean into a turn.
  std::uint8_t locks_feet = 0;  ///< Some motion does.
  SKULK_FIELDS(skeleton, space, height, clips, motions, layers, parameters, look, legs, sockets, lean,
               locks_feet)
};

/// The index of the item with this id, or no_index.
template <class Def>
Index index_by_id(const std::vector<Def>& list, std::string_view id) {
  const auto found = std::ranges::find(list, id, &Def::id);
  return found == list.end() ? no_index : static_cast<Index>(found - list.begin());
}

/// A state that plays a motion while it is active.
struct StatePlay {
  Ref<row::Part> part;  ///< The state's part number. The director's parts follow the brain's.
  Ref<MotionDef> motion;
  SKULK_FIELDS(part, motion)
};

/// How an archetype is animated.
struct AnimationBinding {
  OptionalRef<AnimationDef> animation;
  /// The animation's own state chart, run as a second brain. Its first keys are the parameters.
  OptionalRef<BrainDef> director;
  float scale = 1;
  std::vector<Index> inputs;     ///< For each parameter, the brain's key or part that it reads, or no_index.
  std::vector<StatePlay> plays;  ///< If several are active on one layer, the last wins.
  std::vector<Index> held;       ///< The sockets whose models it carries.
  SKULK_FIELDS(animation, director, scale, inputs, plays, held)
};

}  // namespace skulk
