#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// How long the picture takes to go dark after a loss, and to come back.
inline constexpr Step fade_out_steps = 90;
inline constexpr Step fade_in_steps = 30;

/// Makes `checkpoint` the one to restart from.
void reach_checkpoint(const LoadedLevel& loaded_level, State& state, Index checkpoint);
/// Whether the game is lost, and will start again by itself.
bool awaits_restart(const Definitions& definitions, const Game& game);
/// Notes the checkpoint that the player has come to, and restarts from it once a loss has faded out.
void watch_checkpoints(const LoadedLevel& loaded_level, std::span<const NavQuery> navigation, State& state);

}  // namespace skulk
