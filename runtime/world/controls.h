#pragma once

#include "runtime/data/state/state.h"
#include "runtime/data/state/world_command.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

/// The owner of the order by which the player finds its own way.
inline constexpr Index controls_owner = no_index - 1;

/// Takes in what the player's hands do.
void handle_controls(const LoadedLevel& loaded_level, State& state, const WorldCommand& command);
/// Turns the stick with the camera, for as long as that is an orbit.
void follow_orbit(const Definitions& definitions, State& state);

}  // namespace skulk
