#pragma once

#include "runtime/systems/movement/movement_ability.h"

namespace skulk {

// Changes to a swept body's velocity. Nothing here tests for collisions.

/// The movement input for one step.
struct Steering {
  Vec2 heading{};   ///< A unit vector, or zero to stop.
  float speed = 0;  ///< The wanted speed on the ground, in m/s.
  float pace = 1;   ///< Selects the SpeedRamp: sneaking below 1, and sprinting above.
  bool holds_jump = true;
};

bool can_jump(const MovementDef& def, Abilities abilities, const Motor& motor);
bool can_dash(const Motor& motor);
/// Throws the body with `velocity`, releasing it from the ground or from any ability that holds it.
void launch(Abilities abilities, Motor& motor, Vec3 velocity);
/// Applies one step of acceleration and friction, and the requests in Motor::asked. `middle` is the body's
/// centre.
void apply_impulses(const MovementDef& def, Abilities abilities, const Steering& steering, Vec3 middle,
                    Motor& motor);
/// One step of gravity. Gives the height that is gained, which is exact for a parabola.
float fall(const MovementDef& def, Motor& motor);

}  // namespace skulk
