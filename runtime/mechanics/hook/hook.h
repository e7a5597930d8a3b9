#pragma once

#include "runtime/systems/level/mechanic.h"

namespace skulk {

/// A grappling hook that flies out, reels its swept body in, and lets it hang. Its state is Motor::grapple.
Mechanic hook_mechanic();

}  // namespace skulk
