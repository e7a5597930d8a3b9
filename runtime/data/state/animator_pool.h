#pragma once

#include "runtime/data/state/state.h"

namespace skulk {

// The pool of Animators, for agents that need more than a CompactAnimationState. Every function here requires
// an animated agent.

/// A copy of the agent's animator, for posing or inspection.
Animator animator_of(const Definitions& definitions, const State& state, Index agent);

/// What the agent's base layer is playing.
Playback base_playback_of(const Definitions& definitions, const State& state, Index agent);

// These may move other agents' animators in memory, so do not call them in the parallel phases.

/// The agent's animator, for changing. Takes one from the pool if the agent has none.
Animator& lend_animator(const Definitions& definitions, State& state, Index agent);
/// Replaces the agent's whole playback state.
void set_animator(const Definitions& definitions, State& state, Index agent, const Animator& animator);
/// Returns the agent's animator to the pool, leaving only its CompactAnimationState.
void take_back_animator(State& state, Index agent);

}  // namespace skulk
