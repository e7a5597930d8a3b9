#pragma once

#include "runtime/navigation/nav_query.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

/// How long the picture takes to go dark after a loss, and to come back.
inline constexpr Step fade_out_steps = 90;
inline constexpr Step fade_in_steps = 30;

/// Makes it the one to restart from.
void reach_checkpoint(const Stage& stage, State& state, Index checkpoint);
/// Whether the game is lost, and will start again by itself.
bool awaits_restart(const Definitions& definitions, const Game& game);
/// Notes the checkpoint that the player has come to, and restarts from it once a loss has faded out.
void watch_checkpoints(const Stage& stage, std::span<const NavQuery> navigation, State& state);

}  // namespace skulk
