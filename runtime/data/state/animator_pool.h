#pragma once

#include "runtime/data/state/state.h"

namespace skulk {

// The animators of those who need more than their animation state. All of these are for an agent that is
// animated.

/// A copy, to pose or to look at.
Animator animator_of(const Definitions& definitions, const State& state, Index agent);

/// What its base layer plays.
Playback base_playback_of(const Definitions& definitions, const State& state, Index agent);

// These may move the others' animators, and so are not for the parallel phases.

/// One to change. It is lent one if it has none.
Animator& lend_animator(const Definitions& definitions, State& state, Index agent);
/// Replaces all that it plays.
void set_animator(const Definitions& definitions, State& state, Index agent, const Animator& animator);
/// Leaves it with its animation state alone.
void take_back_animator(State& state, Index agent);

}  // namespace skulk
