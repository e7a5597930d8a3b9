#pragma once

#include <string_view>

#include "runtime/navigation/nav_query.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

/// Carries out the commands that are due, and ends the sequences that are over.
void run_sequences(const Stage& stage, std::span<const NavQuery> navigation, State& state);
void command_sequence(const Stage& stage, State& state, Index sequence, std::string_view command);
/// Whether one is playing that takes the controls away.
bool is_in_cinematic(const Definitions& definitions, const State& state);

}  // namespace skulk
