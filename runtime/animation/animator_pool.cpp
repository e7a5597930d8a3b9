#include "runtime/animation/animator_pool.h"

namespace skulk {

Animator animator_of(const Definitions& definitions, const State& state, Index agent) {
  const Identity& identity = state.identities[agent];
  const Cadence& cadence = state.cadences[identity.cadence];
  return cadence.animator != no_index ? state.animators[cadence.animator].animator
                                      : cadence.unfolded(*animation_of(definitions, identity));
}

Playback base_playback_of(const Definitions& definitions, const State& state, Index agent) {
  const Identity& identity = state.identities[agent];
  const Cadence& cadence = state.cadences[identity.cadence];
  return cadence.animator != no_index ? state.animators[cadence.animator].animator.layers[0].mix.now
                                      : cadence.playback(*animation_of(definitions, identity));
}

Animator& lend_animator(const Definitions& definitions, State& state, Index agent) {
  Cadence& cadence = state.cadences[state.identities[agent].cadence];
  if (cadence.animator == no_index) {
    state.animators.push_back({agent, animator_of(definitions, state, agent)});
    cadence.animator = size_of(state.animators) - 1;
  }
  return state.animators[cadence.animator].animator;
}

void set_animator(const Definitions& definitions, State& state, Index agent, const Animator& animator) {
  Cadence& cadence = state.cadences[state.identities[agent].cadence];
  cadence.parameters = animator.parameters;
  if (cadence.fold(*animation_of(definitions, state.identities[agent]), animator)) {
    take_back_animator(state, agent);
  } else {
    lend_animator(definitions, state, agent) = animator;
  }
}

void take_back_animator(State& state, Index agent) {
  const Index row = std::exchange(state.cadences[state.identities[agent].cadence].animator, no_index);
  if (row == no_index) return;
  if (row + 1 < state.animators.size()) {
    state.animators[row] = state.animators.back();
    state.cadences[state.identities[state.animators[row].agent].cadence].animator = row;
  }
  state.animators.pop_back();
}

}  // namespace skulk
