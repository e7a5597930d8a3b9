#pragma once

#include "runtime/world/stage.h"
#include "runtime/world/state.h"
#include "runtime/world/surroundings.h"

namespace skulk {

/// Tells the wires that lead from an object, and the level's chart. `object` is the text of its id, and
/// `cause` an agent or no_index.
void give_signal(const Stage& stage, State& state, Index object, SignalKind kind, Index cause);

/// Hands the signals that are due to their objects.
void deliver_signals(const Stage& stage, State& state);

/// Zones signal when the first comes in and the last goes out. They and marked ground apply their effects.
void watch_zones(const Stage& stage, State& state, const Surroundings& surroundings);

}  // namespace skulk
