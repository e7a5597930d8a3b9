#pragma once

#include "runtime/data/state/world_command.h"
#include "runtime/systems/context/worker.h"

namespace skulk {

/// The row of the agent that a command names, living or not. no_index if it names none, or one that is not
/// there.
Index subject_of(const WorldCommand& command, const Definitions& definitions, const State& state);

/// Carries out a command for World::apply, which handles `handle_event` and `force` itself.
Fault carry_out(const WorldCommand& command, const LoadedLevel& loaded_level, State& state, Worker& worker);

}  // namespace skulk
