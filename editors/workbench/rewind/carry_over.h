#pragma once

#include "editors/workbench/compile/playable_level.h"
#include "editors/workbench/rewind/afterglow.h"

namespace skulk {

/// The state in which a run goes on after an edit. Agents keep all that still makes sense: a node that has
/// gone or changed is halted, a state that has gone is left, and what is new starts as it would at first.
std::pair<State, Afterglow> carry_over(const PlayableLevel& before, const PlayableLevel& after,
                                       const State& state, const Afterglow& afterglow, std::uint64_t seed);

}  // namespace skulk
