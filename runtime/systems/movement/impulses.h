#pragma once

#include "runtime/systems/movement/movement_ability.h"

namespace skulk {

// What changes a swept body's velocity. None of it looks at the level.

/// What its legs are asked for.
struct Steering {
  Vec2 heading{};   ///< One long, or zero to stop.
  float speed = 0;  ///< On the ground.
  float pace = 1;   ///< Chooses the ramp: below 1 it sneaks, and above it sprints.
  bool holds_jump = true;
};

bool can_jump(const MovementDef& def, Abilities abilities, const Motor& motor);
bool can_dash(const Motor& motor);
/// Leaves the ground, or whatever holds it, with this velocity.
void launch(Abilities abilities, Motor& motor, Vec3 velocity);
/// One step of the ramps, of friction, and of what has been asked for. `middle` is the body's.
void apply_impulses(const MovementDef& def, Abilities abilities, const Steering& steering, Vec3 middle,
                    Motor& motor);
/// One step of gravity. Gives the height that is gained, which is exact for a parabola.
float fall(const MovementDef& def, Motor& motor);

}  // namespace skulk
