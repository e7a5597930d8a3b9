#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

// For the commit phase only.

/// Takes an agent out of play, and plays its death clip. It dies too, unless a mechanic has it downed.
void kill(const LoadedLevel& loaded_level, State& state, Index agent);

/// The event and the signal of a death, and for the player the loss of the game.
void announce_death(const LoadedLevel& loaded_level, State& state, Index agent);

/// Brings a downed agent back where it lies, with a share of each vital attribute. Its brain starts again.
void revive(const LoadedLevel& loaded_level, State& state, Index agent, float share, Index helper);

/// The first result stands. A death gives one without words, which a chart may add.
void end_game(State& state, Index agent, GameResult result, Index verdict);

}  // namespace skulk
