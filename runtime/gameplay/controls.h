#pragma once

#include "runtime/gameplay/input.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

/// The owner of the order by which the player finds its own way.
inline constexpr Index controls_owner = no_index - 1;

/// Takes in what the player's hands do.
void handle_controls(const Stage& stage, State& state, const Input& input);
/// Turns the stick with the camera, for as long as that is an orbit.
void follow_orbit(const Definitions& definitions, State& state);

}  // namespace skulk
