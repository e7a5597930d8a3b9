#pragma once

#include "runtime/data/state/state.h"
#include "runtime/data/state/world_command.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

/// The Locomotion::owner of a movement order that comes from the player's `walk` command.
inline constexpr Index controls_owner = no_index - 1;

/// Applies a player input command to State::controls.
void handle_controls(const LoadedLevel& loaded_level, State& state, const WorldCommand& command);
/// While an orbit camera is active, recomputes Controls::move from the stick and the camera's yaw.
void follow_orbit(const Definitions& definitions, State& state);

}  // namespace skulk
