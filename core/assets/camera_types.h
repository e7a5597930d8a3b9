#pragma once

#include "core/assets/object_types.h"
#include "core/assets/timed_types.h"
#include "core/base/spline.h"

namespace skulk {

// The camera objects that are used in Play mode.

inline constexpr std::string_view camera_shelf = "Cameras";
inline constexpr std::string_view aiming_hint = "what the camera should look at, or to its zone";
inline constexpr Colour camera_colour{0x6fe0ff};

/// Mixin with the properties that every kind of camera has.
class CameraType {
  TypeDecl* owner_;

 public:
  CameraType(TypeDecl* owner, CameraKind kind) : owner_(owner), kind(kind) {}

  const CameraKind kind;
  prop::Object zone{
      owner_, "zone", {.of = "zone", .help = "The camera applies while the player is in this zone."}};
  prop::Flag everywhere{
      owner_,
      "everywhere",
      {.default_value = kind == CameraKind::fixed || kind == CameraKind::rail ? "false" : "true",
       .help = "Whether a camera without a zone applies all over the level. When off, it is used only when a "
               "sequence cuts to it."}};
  prop::Integer priority{owner_,
                         "priority",
                         {.default_value = "0",
                          .min = -1000,
                          .max = 1000,
                          .help = "Of the cameras that apply, the one with the highest priority is used. In "
                                  "a tie, one with a zone wins."}};
  prop::Number blend{owner_,
                     "blend",
                     {.default_value = "1",
                      .unit = "s",
                      .min = 0,
                      .max = 600,
                      .help = "How long the blend from the previous camera takes. Zero makes a cut."}};
  EasingProperties easing{owner_};
  prop::Number field_of_view{
      owner_,
      "field_of_view",
      {.default_value = kind == CameraKind::first_person ? "70" : "50",
       .unit = "°",
       .min = 5,
       .max = 140,
       .help = "The camera's vertical field of view, from the top of the picture to the bottom."}};
  prop::Number blur{owner_,
                    "blur",
                    {.label = "Depth of field",
                     .default_value = "0",
                     .min = 0,
                     .max = 1,
                     .help = "How much the camera blurs what is nearer or further than its subject."}};
  prop::Number look_height{
      owner_,
      "look_height",
      {.default_value = kind == CameraKind::first_person ? "1.6" : "1.2",
       .unit = "m",
       .min = 0,
       .max = 100,
       .help = "How far above the player's feet the camera aims, or in first person stands."}};
};

struct PlacedCameraType : PlacedType, CameraType {
  PlacedCameraType(CameraKind kind, std::string_view tag, std::string_view label, std::string_view help)
      : PlacedType({.tag = tag,
                    .label = label,
                    .icon = tag,
                    .shelf = camera_shelf,
                    .colour = camera_colour,
                    .help = help,
                    .traits = kind == CameraKind::fixed ? ObjectTraits{.link_hint = aiming_hint, .lift = 2}
                                                        : ObjectTraits{.link_hint = "its zone"}}),
        CameraType(this, kind) {}
};

struct FollowingCameraType : PlacedCameraType {
  using PlacedCameraType::PlacedCameraType;

  prop::Number lag{this,
                   "lag",
                   {.default_value = "0.1",
                    .unit = "s",
                    .min = 0,
                    .max = 10,
                    .help = "How long the camera lags behind the player's movement."}};
  prop::Flag avoids_walls{this,
                          "avoids_walls",
                          {.default_value = kind == CameraKind::orbit ? "true" : "false",
                           .help = "Moves the camera closer when a solid would hide the player."}};
};

struct OrbitCameraType : FollowingCameraType {
  OrbitCameraType()
      : FollowingCameraType(CameraKind::orbit, "orbit-camera", "Orbit camera",
                            "A third-person camera that circles the player, who turns it by dragging with "
                            "the right button. It starts out looking the way that you placed it.") {}

  prop::Number pitch{this,
                     "pitch",
                     {.default_value = "0.5",
                      .min = 0,
                      .max = 1,
                      .help = "The camera's starting pitch, from 0 at the player's feet to 1 overhead."}};
  prop::Plot distance{this,
                      "distance",
                      {.default_value = "0=2 0.25=4.5 0.5=6 0.75=5.5 1=3",
                       .unit = "m",
                       .help = "How far behind the player the camera is, as a curve over its pitch."}};
  prop::Plot height{this,
                    "height",
                    {.default_value = "0=0.4 0.25=1.4 0.5=3.2 1=9",
                     .unit = "m",
                     .help = "How far above the player's feet the camera is, as a curve over its pitch."}};
  prop::Number shoulder{this,
                        "shoulder",
                        {.default_value = "0.5",
                         .unit = "m",
                         .min = -10,
                         .max = 10,
                         .help = "How far to the right the camera sits, for an over-the-shoulder view. It "
                                 "does not change the way the player walks."}};
};
SKULK_TYPE(OrbitCameraType, orbit_camera_type);

SKULK_TYPE(PlacedCameraType, first_person_camera_type, CameraKind::first_person, "first-person-camera",
           "First-person camera",
           "Looks through the player's eyes, and turns with the mouse. It starts out looking the way that "
           "you placed it.");

SKULK_TYPE(FollowingCameraType, side_camera_type, CameraKind::side, "side-camera", "Side camera",
           "A side-scrolling camera that looks the way that you placed it, and slides to follow the player. "
           "At a lit shadow wall it follows the shadow, and keeps the body in frame.");

struct TopCameraType : FollowingCameraType {
  TopCameraType()
      : FollowingCameraType(
            CameraKind::top_down, "top-camera", "Top-down camera",
            "A camera that follows the player from above, facing the way that you placed it.") {}

  prop::Number pitch{this,
                     "pitch",
                     {.default_value = "60",
                      .unit = "°",
                      .min = 5,
                      .max = 89,
                      .help = "How far below the horizon the camera looks. At 50° or more, the storeys above "
                              "are hidden while they cover the player."}};
  prop::Number distance{this,
                        "distance",
                        {.default_value = "22",
                         .unit = "m",
                         .min = 1,
                         .max = 500,
                         .help = "The camera's distance from the player."}};
};
SKULK_TYPE(TopCameraType, top_camera_type);

struct FixedCameraType : PlacedCameraType {
  FixedCameraType()
      : PlacedCameraType(CameraKind::fixed, "fixed-camera", "Fixed camera",
                         "A camera that stays where you placed it.") {}

  prop::Object target{this,
                      "target",
                      {.help = "The object that the camera turns to keep in view. Without one, the camera "
                               "looks the way that it faces."}};
};
SKULK_TYPE(FixedCameraType, fixed_camera_type);

struct RailKeyType : TimedType {
  RailKeyType()
      : TimedType({.tag = "key",
                   .label = "Key",
                   .icon = "keyframe",
                   .colour = camera_colour,
                   .sentence = "Key[ {field_of_view}][, roll {roll}][, on {target}]",
                   .help = "A keyframe for a rail's camera. Each value moves smoothly to the next keyframe "
                           "that sets it."}) {}

  prop::Number field_of_view{
      this,
      "field_of_view",
      {.unit = "°", .min = 5, .max = 140, .help = "The camera's vertical field of view at this keyframe."}};
  prop::Number roll{this,
                    "roll",
                    {.unit = "°",
                     .min = -360,
                     .max = 360,
                     .help = "The camera's roll at this keyframe: clockwise, as the camera sees it."}};
  prop::Object target{this, "target", {.help = "The object that the camera looks at, at this keyframe."}};
  prop::Offset look{
      this,
      "look",
      {.unit = "m",
       .help = "Without a Target: the point that the camera looks at, measured from the camera."}};
};
SKULK_TYPE(RailKeyType, rail_key_type);

struct RailPointType : PointType {
  RailPointType()
      : PointType({.tag = "point",
                   .label = "Rail point",
                   .icon = "point",
                   .colour = camera_colour,
                   .help = "A point that a rail passes through."}) {}
  prop::Offset tangent{this,
                       "tangent",
                       {.unit = "m",
                        .help = "The direction and strength of the rail's curve at this point. Without one, "
                                "it is worked out from the neighbouring points."}};
};
SKULK_TYPE(RailPointType, rail_point_type);

struct RailType : ClosableType, CameraType {
  RailType()
      : ClosableType({.tag = "rail",
                      .label = "Rail",
                      .icon = "rail",
                      .shortcut = "C",
                      .shelf = camera_shelf,
                      .colour = camera_colour,
                      .children = {&rail_point_type, &rail_key_type},
                      .help = "A smooth track for a camera.",
                      .traits = {.link_hint = aiming_hint,
                                 .floats = true,
                                 .has_timeline = true,
                                 .course = LineCourse::spline,
                                 .is_path = true}}),
        CameraType(this, CameraKind::rail) {}
  prop::Object target{this,
                      "target",
                      {.help = "What the camera looks at. Without one, it looks along the rail, or at the "
                               "player who drives it."}};
  prop::Choice<RailDriver> driver{
      this,
      "driver",
      {.default_value = "time",
       .choices = {"time", "player"},
       .help = "What moves the camera along the rail. With time it rides from the start on taking over; with "
               "player it goes to the point nearest the player."}};
  prop::Number seconds{this,
                       "seconds",
                       {.default_value = "8",
                        .unit = "s",
                        .min = 0.1,
                        .max = 86'400,
                        .help = "How long the camera takes to ride the rail at an even speed. Keyframes are "
                                "timed against this with either driver."}};
  prop::Number margin{this,
                      "margin",
                      {.default_value = "1.5",
                       .unit = "m",
                       .min = 0,
                       .max = 1000,
                       .help = "A dead zone: how far the rail's nearest point to the player can move before "
                               "the camera follows."}};
  prop::Number top_speed{this,
                         "top_speed",
                         {.default_value = "8",
                          .unit = "m/s",
                          .min = 0.1,
                          .max = 1000,
                          .help = "The fastest that the camera moves along the rail to follow the player."}};

  [[nodiscard]] Spline spline(const ElementStore& elements, const Element& rail) const {
    std::vector<Spline::Knot> knots;
    for (const Handle handle : points_in(elements, rail)) {
      const Element& point = elements[handle];
      knots.push_back({point[rail_point_type.position], point.given(rail_point_type.tangent)});
    }
    return {knots, rail[closed]};
  }
};
SKULK_TYPE(RailType, rail_type);

}  // namespace skulk
