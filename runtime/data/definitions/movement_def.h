#pragma once

#include <cstdint>

#include "core/base/fields.h"

namespace skulk {

/// Movement settings for a swept body: one that collides with the level's solids instead of keeping to the
/// navmesh. Units are metres and seconds.
struct MovementDef {
  // Seconds to reach full speed, or to stop.
  float speed_up = 0;
  float sneak_speed_up = 0;
  float sprint_speed_up = 0;
  float slow_down = 0;
  float air_slow_down = 0;

  float step_height = 0;
  float slope = 0;  ///< Degrees.
  float jump_height = 0;
  float jump_seconds = 0;
  float jump_distance = 0;
  float least_jump = 0;  ///< The lowest jump, as a fraction of jump_height.
  float coyote_time = 0;
  float fall_speed = 0;
  float friction = 0;  ///< m/s² that a dash, a swing or a shove loses on the ground.
  float drag = 0;      ///< m/s² lost in the air.
  float dash_speed = 0;
  float dash_seconds = 0;
  float hook_range = 0;
  float hook_speed = 0;
  float reel_speed = 0;
  std::uint8_t walks = 1;
  std::uint8_t is_side_on = 0;  ///< Side-scroller movement: the body's Z is fixed.
  std::uint8_t walks_on_shadows = 0;
  SKULK_FIELDS(speed_up, sneak_speed_up, sprint_speed_up, slow_down, air_slow_down, step_height, slope,
               jump_height, jump_seconds, jump_distance, least_jump, coyote_time, fall_speed, friction, drag,
               dash_speed, dash_seconds, hook_range, hook_speed, reel_speed, walks, is_side_on,
               walks_on_shadows)
  SKULK_FORMERLY({"coyote_time", "late_jump"})

  [[nodiscard]] float gravity() const { return 8 * jump_height / (jump_seconds * jump_seconds); }
  [[nodiscard]] float take_off_speed() const { return 4 * jump_height / jump_seconds; }
  [[nodiscard]] float air_speed() const { return jump_distance / jump_seconds; }
};

}  // namespace skulk
