#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

/// Hands the signals that are due to their objects.
void deliver_signals(const LoadedLevel& loaded_level, State& state);

}  // namespace skulk
