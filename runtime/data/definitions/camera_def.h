#pragma once

#include "core/base/polygon.h"
#include "runtime/data/base/easing.h"
#include "runtime/data/base/ref.h"

namespace skulk {

/// A keyframe of a rail camera, at the fraction `share` of the ride. A value that is left out comes from the
/// other keys.
struct RailKey {
  float share = 0;
  float field_of_view = 0;  ///< Zero if left out.
  float roll = infinity;    ///< Infinity if left out.
  OptionalRef<InternedName> target;
  Vec3 look{};  ///< From the camera to what it looks at, if it has no target. Zero if left out.
  SKULK_FIELDS(share, field_of_view, roll, target, look)
};

struct RailDef {
  std::vector<Vec3> line;        ///< The spline, as short straight lines.
  std::vector<float> distances;  ///< Metres along the spline to each point of `line`.
  std::vector<RailKey> keys;     ///< Sorted by `share`.
  RailDriver driver = RailDriver::time;
  std::uint8_t is_closed = 0;
  Step duration = 1;
  float margin = 0;
  float top_speed = 0;
  SKULK_FIELDS(line, distances, keys, driver, is_closed, duration, margin, top_speed)

  [[nodiscard]] float length() const { return distances.back(); }
  [[nodiscard]] Vec3 at(float distance) const;
};

struct CameraDef {
  Ref<InternedName> id;
  CameraKind kind = CameraKind::top_down;
  Prism zone;  ///< The camera has no zone if the outline is empty.
  std::uint8_t is_everywhere = 1;
  int priority = 0;
  Step blend = 0;
  Easing easing;
  float field_of_view = 45;
  float blur = 0;
  float lag = 0;  ///< Seconds.
  std::uint8_t avoids_walls = 0;

  Vec3 position{};
  Vec3 facing{};
  float roll = 0;
  OptionalRef<InternedName> target;
  float look_height = 1;  ///< Metres above the subject's feet.
  float distance = 0;
  // For an orbit camera. The curves are functions of its pitch.
  Curve distances;
  Curve heights;
  float first_pitch = 0;
  float shoulder = 0;
  RailDef rail;
  SKULK_FIELDS(id, kind, zone, is_everywhere, priority, blend, easing, field_of_view, blur, lag, avoids_walls,
               position, facing, roll, target, look_height, distance, distances, heights, first_pitch,
               shoulder, rail)

  /// Whether the player turns it, by CameraState::orbit.
  [[nodiscard]] bool is_steered() const {
    return kind == CameraKind::orbit || kind == CameraKind::first_person;
  }
};

// The plain state of the camera.

struct Shot {
  Vec3 eye{};
  Vec3 target{0, 0, -1};  ///< What is in the middle of the picture, and in focus.
  float roll = 0;
  float field_of_view = 45;
  float blur = 0;  ///< From 0 to 1.
  SKULK_FIELDS(eye, target, roll, field_of_view, blur)
};

/// The run-time state of one camera.
struct Rig {
  OptionalRef<CameraDef> camera;
  Step age = 0;       ///< Steps since it became active. At zero it snaps into place.
  Vec3 followed{};    ///< The subject's position, smoothed by the camera's lag.
  float along = 0;    ///< Metres along its rail.
  float nearest = 0;  ///< Metres along the rail to the point that tracks the player.
  float boom = 1;     ///< The fraction of the full camera distance left after avoiding walls.
  Shot shot;
  SKULK_FIELDS(camera, age, followed, along, nearest, boom, shot)
};

struct Shake {
  float metres = 0;
  Step began = 0;
  Step duration = 0;
  SKULK_FIELDS(metres, began, duration)
};

struct CameraState {
  Shot shot;  ///< The final view, with blending and shake applied.
  Rig now;
  Rig before;  ///< The rig being blended from. Without a camera, its shot is frozen.
  Step blend = 0;
  /// The orbit camera's yaw in degrees, and its pitch from 0 to 1. The pitch is negative until an orbit
  /// camera has been used.
  Vec2 orbit{0, -1};
  OptionalRef<CameraDef> cut;  ///< The camera that a sequence asks for.
  Step cut_blend = never;      ///< The blend time of a pending cut, or `never`.
  Shake shake;
  std::uint8_t is_settled = 0;  ///< If 0, the next update snaps, without blend or lag.
  SKULK_FIELDS(shot, now, before, blend, orbit, cut, cut_blend, shake, is_settled)
};

}  // namespace skulk
