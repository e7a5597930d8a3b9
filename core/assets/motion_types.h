#pragma once

#include <algorithm>

#include "core/assets/solid_types.h"
#include "core/schema/choices.h"

namespace skulk {

// The elements of an animation file that say what plays.

inline constexpr Colour clip_colour{0x5ed3c4};
inline constexpr Colour blend_colour{0xc7a6f0};

struct ParameterType : TypeDecl {
  ParameterType()
      : TypeDecl(
            {.tag = "parameter",
             .label = "Parameter",
             .icon = "slider",
             .colour = Colour{0xf2b84b},
             .help =
                 "A number that blends and layers follow, and that the animation's chart reads as a key."}) {}
  prop::Id id{this,
              "id",
              {.required = true,
               .help = "The parameter's name, as blends, layers and the animation's chart use it."}};
  prop::Choice<ParameterSource> from{
      this,
      "from",
      {.default_value = "key",
       .choices = {"speed", "forward", "sideways", "turn", "airborne", "crouched", "key", "state", "aim-yaw",
                   "aim-pitch"},
       .help = "What sets it in Play: the agent's real movement in m/s or °/s, with right above zero; 1 "
               "while it crosses a link or crouches; a key of its brain; 1 while a state of its brain is "
               "active; or the degrees to the right and upwards at which it aims."}};
  prop::Text name{this,
                  "name",
                  {.label = "Key or state",
                   .help = "The brain's key or state that sets the parameter. Without one, the parameter's "
                           "own name is used."}};
  prop::Number value{
      this,
      "value",
      {.default_value = "0",
       .help = "The parameter's starting value. It is also used while the key holds no number."}};
  prop::Number smoothing{
      this,
      "smoothing",
      {.default_value = "0",
       .unit = "s",
       .min = 0,
       .max = 10,
       .help = "How long the parameter takes to go two thirds of the way to a new value."}};
  prop::Number min{
      this,
      "min",
      {.label = "Slider from",
       .min = -1e6,
       .max = 1e6,
       .help = "The lowest value on the parameter's slider in the preview. Without one, it is "
               "0, or as far below 0 as the slider goes above for forward, sideways, turn and the aims."}};
  prop::Number max{this,
                   "max",
                   {.label = "Slider to",
                    .default_value = "1",
                    .min = -1e6,
                    .max = 1e6,
                    .help = "The highest value on the parameter's slider in the preview."}};

  /// The low end of its slider.
  [[nodiscard]] float least_of(const Element& parameter) const {
    using enum ParameterSource;
    const bool is_signed =
        std::ranges::count(std::array{forward, sideways, turn, aim_yaw, aim_pitch}, parameter[from]) > 0;
    return parameter.given(min).value_or(is_signed ? -parameter[max] : 0);
  }
};
SKULK_TYPE(ParameterType, parameter_type);

/// A named time on a clip's timeline: a notify, a foot marker or the start of a window.
struct MomentType : TypeDecl {
  using TypeDecl::TypeDecl;
  prop::Text name{this,
                  "name",
                  {.required = true,
                   .help = "The name of this notify, foot marker or window. Several may share a name."}};
  prop::Number time{this,
                    "time",
                    {.default_value = "0",
                     .unit = "s",
                     .min = 0,
                     .help = "The time from the start of the clip, at a playback rate of 1."}};
};
SKULK_TYPE(MomentType, notify_type,
           {.tag = "notify",
            .label = "Notify",
            .icon = "notify",
            .colour = Colour{0xffb347},
            .help = "An animation event that fires once each time the clip passes it. PlayClip can wait for "
                    "it, and charts get notify.NAME."});
SKULK_TYPE(MomentType, foot_marker_type,
           {.tag = "marker",
            .label = "Foot marker",
            .icon = "foot",
            .colour = Colour{0x7bd34f},
            .help = "Where a foot lands. Clips with the same markers are kept in step by them."});

struct WindowType : MomentType {
  WindowType()
      : MomentType({.tag = "window",
                    .label = "Window",
                    .icon = "window",
                    .colour = Colour{0x6fb1ff},
                    .help = "A named span of a clip, which in_window() tests. If the playing action has "
                            "windows named cancel, the next action waits for one to open."}) {}
  prop::Number length{
      this,
      "length",
      {.default_value = "0.2", .unit = "s", .min = 0, .help = "How long the window stays open."}};
};
SKULK_TYPE(WindowType, window_type);

/// What clips and blends have in common.
struct MotionType : TypeDecl {
  MotionType(TypeFacts facts, std::string_view loops)
      : TypeDecl(std::move(facts)),
        loop{this,
             "loop",
             {.default_value = loops,
              .help =
                  "Whether the clip or blend repeats. When off, it plays once and holds its last frame."}} {}
  prop::Id id{this, "id", {.required = true, .help = "The name that states and PlayClip use."}};
  prop::Flag loop;
  prop::Member layer{
      this,
      "layer",
      {.of = "layer",
       .help = "The layer that the clip or blend plays on. Without one, it plays on the base layer."}};
  prop::Number fade{this,
                    "fade",
                    {.label = "Fade in",
                     .default_value = "0.2",
                     .unit = "s",
                     .min = 0,
                     .max = 10,
                     .help = "How long the clip or blend takes to fade in."}};
  prop::Number fade_out{
      this,
      "fade_out",
      {.default_value = "0.2",
       .unit = "s",
       .min = 0,
       .max = 10,
       .help =
           "How long the clip or blend takes to fade out, after an action or when its layer is left empty."}};
  prop::Choice<FadeCurve> curve{this,
                                "curve",
                                {.default_value = "smooth",
                                 .choices = {"smooth", "linear", "ease-in", "ease-out", "inertial"},
                                 .help = "The shape of the fade into this clip or blend. A fade that "
                                         "interrupts another is always inertial."}};
  prop::Flag lock_feet{
      this,
      "lock_feet",
      {.default_value = "true",
       .help = "While it loops on the base layer, a foot that bears weight stays where it is, and the feet "
               "step round in a turn. Turn it off for gliding or skating."}};
};

enum class RootMotion : std::uint8_t { kept, in_place, travel, travel_and_turn };

struct ClipType : MotionType {
  ClipType()
      : MotionType({.tag = "clip",
                    .label = "Clip",
                    .icon = "clip",
                    .colour = clip_colour,
                    .children = {&notify_type, &foot_marker_type, &window_type},
                    .help = "One animation of a model file."},
                   "false") {}
  prop::Member take{this,
                    "take",
                    {.label = "Name in the file",
                     .of = "take",
                     .help = "The clip's name in the model file. Without one, the clip's id is used."}};
  prop::Member source{this,
                      "source",
                      {.of = "source",
                       .help = "The clip source that the clip comes from. Without one, it comes from the "
                               "character's own model."}};
  prop::Number rate{this,
                    "rate",
                    {.default_value = "1",
                     .unit = "×",
                     .min = 0.01,
                     .max = 100,
                     .help = "The playback speed, as a multiple of normal speed."}};
  prop::Choice<RootMotion> root_motion{
      this,
      "root_motion",
      {.default_value = "kept",
       .choices = {"kept", "in-place", "travel", "travel-and-turn"},
       .help =
           "Whether the clip's movement over the ground stays in the pose, is removed, or moves the agent."}};
  prop::Number start{this,
                     "start",
                     {.default_value = "0",
                      .unit = "s",
                      .min = 0,
                      .max = 86'400,
                      .help = "Trims away what comes before this time in the file's animation."}};
  prop::Number end{this,
                   "end",
                   {.unit = "s",
                    .min = 0,
                    .max = 86'400,
                    .help = "Trims away what comes after this time in the file's animation."}};
  prop::Flag mirror{this, "mirror", {.default_value = "false", .help = "Swaps left and right."}};
  prop::Flag reverse{this, "reverse", {.default_value = "false", .help = "Plays it backwards."}};
  prop::Number hold{
      this,
      "hold",
      {.default_value = "0",
       .unit = "s",
       .min = 0,
       .max = 3600,
       .help = "Holds the last frame for this long. With Start and End alike, the clip is that one frame."}};
  prop::Number close_loop{this,
                          "close_loop",
                          {.default_value = "0",
                           .unit = "s",
                           .min = 0,
                           .max = 3600,
                           .help = "Over this much of its end, eases the clip into its first pose, so that "
                                   "it loops without a jump."}};
};
SKULK_TYPE(ClipType, clip_type);

struct SampleType : TypeDecl {
  SampleType()
      : TypeDecl({.tag = "sample",
                  .label = "Blend sample",
                  .icon = "point",
                  .colour = blend_colour,
                  .help = "A clip, at its place in a blend."}) {}
  prop::Member clip{
      this,
      "clip",
      {.of = "clip", .required = true, .help = "The clip that plays at this point of the blend."}};
  prop::Number x{this,
                 "x",
                 {.default_value = "0",
                  .min = -1e6,
                  .max = 1e6,
                  .help = "The value of the blend's X parameter at which this clip plays alone."}};
  prop::Number y{this,
                 "y",
                 {.default_value = "0",
                  .min = -1e6,
                  .max = 1e6,
                  .help = "The value of the blend's Y parameter at which this clip plays alone."}};
};
SKULK_TYPE(SampleType, sample_type);

struct BlendType : MotionType {
  BlendType()
      : MotionType({.tag = "blend",
                    .label = "Blend",
                    .icon = "blend",
                    .colour = blend_colour,
                    .children = {&sample_type},
                    .help = "Clips that are mixed by one parameter, or by two."},
                   "true") {}
  enum class Sync : std::uint8_t { markers, phase };
  prop::Member x{
      this,
      "x",
      {.of = "parameter", .required = true, .help = "The parameter on the blend's horizontal axis."}};
  prop::Member y{this,
                 "y",
                 {.of = "parameter",
                  .help = "The parameter on the blend's vertical axis. Setting one makes the blend 2D."}};
  prop::Choice<Sync> sync{this,
                          "sync",
                          {.default_value = "markers",
                           .choices = {"markers", "phase"},
                           .help = "What keeps the blend's clips in step. With markers, a clip without foot "
                                   "markers runs on its own clock, unless no clip has any."}};
  prop::Flag paced{this,
                   "paced",
                   {.label = "Match speed",
                    .default_value = "false",
                    .help = "Treats the blend's parameters as speeds, and plays faster or slower so that the "
                            "feet do not slide. A clip at zero runs on its own clock."}};
};
SKULK_TYPE(BlendType, blend_type);

struct MaskType : TypeDecl {
  MaskType()
      : TypeDecl({.tag = "mask",
                  .label = "Mask",
                  .icon = "joint",
                  .help = "How much a layer counts for a joint and all below it, down to the next mask."}) {}
  prop::Member joint{this,
                     "joint",
                     {.of = "joint",
                      .required = true,
                      .help = "The joint where the mask starts. The mask also covers the joints below it, "
                              "down to the next mask."}};
  prop::Number weight{
      this,
      "weight",
      {.default_value = "1",
       .min = 0,
       .max = 1,
       .help = "How strongly the layer affects the masked joints, from 0 (not at all) to 1 (fully)."}};
};
SKULK_TYPE(MaskType, mask_type);

struct AnimationLayerType : TypeDecl {
  AnimationLayerType()
      : TypeDecl(
            {.tag = "layer",
             .label = "Animation layer",
             .icon = "layer",
             .colour = Colour{0xf0a070},
             .children = {&mask_type},
             .help = "Plays over the base and the layers before it. Without a mask it covers every joint."}) {
  }
  prop::Id id{this, "id", {.required = true, .help = "The name that clips and blends use."}};
  prop::Flag additive{this,
                      "additive",
                      {.default_value = "false",
                       .help = "Adds the difference between the layer's clip and a reference pose, instead "
                               "of replacing the pose."}};
  prop::Member reference{this,
                         "reference",
                         {.of = "clip",
                          .help = "The clip whose first frame is an additive layer's reference pose. Without "
                                  "one, the playing clip's first frame is used."}};
  prop::Number weight{this,
                      "weight",
                      {.default_value = "1",
                       .min = 0,
                       .max = 1,
                       .help = "How strongly the layer affects the pose, from 0 (not at all) to 1 (fully)."}};
  prop::Member parameter{
      this,
      "parameter",
      {.of = "parameter", .help = "A parameter that the layer's weight is multiplied by."}};
  prop::Member play{
      this,
      "play",
      {.of = "motion", .help = "The clip or blend that the layer plays when nothing asks for another."}};
};
SKULK_TYPE(AnimationLayerType, animation_layer_type);

}  // namespace skulk
