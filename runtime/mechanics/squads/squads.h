#pragma once

#include "runtime/systems/level/mechanic.h"

namespace skulk {

// Leaders, shared targets and formations. They keep no state of their own.

/// The living member of the agent's squad with the highest rank above 0, or no_index.
Index leader_of(const AgentContext& context);

Mechanic squads_mechanic();

}  // namespace skulk
