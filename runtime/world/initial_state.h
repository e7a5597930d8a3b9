#pragma once

#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

/// Puts each actor on the navmesh, in the rows that have the actor's own index.
State initial_state(const Stage& stage, std::uint64_t seed);

}  // namespace skulk
