#pragma once

#include <functional>

#include "runtime/systems/movement/impulses.h"
#include "runtime/systems/physics/sweep.h"

namespace skulk {

/// What kind of body moves.
struct SweptBody {
  const MovementDef& def;
  Capsule capsule;
  Abilities abilities;
};

struct Moved {
  Vec3 feet{};
  Vec3 carried{};    ///< The part of the way that a platform took it.
  float turned = 0;  ///< Degrees, likewise.
};

/// Takes as much of a sideways movement as others, and a leash, leave room for.
using Restraint = std::function<Vec2(Vec2)>;

/// One step of a swept body. Play and the editor's jump arcs both use it.
Moved move_body(const SweptBody& swept, const Terrain& terrain, const Steering& steering, Vec3 feet,
                Motor& motor, const Restraint& restraint = {});

}  // namespace skulk
