#pragma once

#include <functional>

#include "runtime/systems/movement/impulses.h"
#include "runtime/systems/physics/sweep.h"

namespace skulk {

/// A swept body's movement settings, shape and abilities.
struct SweptBody {
  const MovementDef& def;
  Capsule capsule;
  Abilities abilities;
};

struct Moved {
  Vec3 feet{};
  Vec3 carried{};    ///< The part of the movement that came from a platform.
  float turned = 0;  ///< Degrees by which a platform turned the body.
};

/// Limits a horizontal movement to what other agents and a leash allow.
using Restraint = std::function<Vec2(Vec2)>;

/// One step of a swept body. Play and the editor's jump arcs both use it.
Moved move_body(const SweptBody& swept, const Terrain& terrain, const Steering& steering, Vec3 feet,
                Motor& motor, const Restraint& restraint = {});

}  // namespace skulk
