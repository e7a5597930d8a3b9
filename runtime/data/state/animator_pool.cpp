#include "runtime/data/state/animator_pool.h"

namespace skulk {

Animator animator_of(const Definitions& definitions, const State& state, Index agent) {
  const Identity& identity = state.identities[agent];
  const CompactAnimationState& animation_state = state.animation_states[identity.animation_state];
  return animation_state.animator != no_index
             ? state.animators[animation_state.animator].animator
             : animation_state.unfolded(*animation_of(definitions, identity));
}

Playback base_playback_of(const Definitions& definitions, const State& state, Index agent) {
  const Identity& identity = state.identities[agent];
  const CompactAnimationState& animation_state = state.animation_states[identity.animation_state];
  return animation_state.animator != no_index
             ? state.animators[animation_state.animator].animator.layers[0].mix.now
             : animation_state.playback(*animation_of(definitions, identity));
}

Animator& lend_animator(const Definitions& definitions, State& state, Index agent) {
  CompactAnimationState& animation_state = state.animation_states[state.identities[agent].animation_state];
  if (animation_state.animator == no_index) {
    state.animators.push_back({agent, animator_of(definitions, state, agent)});
    animation_state.animator = size_of(state.animators) - 1;
  }
  return state.animators[animation_state.animator].animator;
}

void set_animator(const Definitions& definitions, State& state, Index agent, const Animator& animator) {
  CompactAnimationState& animation_state = state.animation_states[state.identities[agent].animation_state];
  animation_state.parameters = animator.parameters;
  if (animation_state.fold(*animation_of(definitions, state.identities[agent]), animator)) {
    take_back_animator(state, agent);
  } else {
    lend_animator(definitions, state, agent) = animator;
  }
}

void take_back_animator(State& state, Index agent) {
  const Index row =
      std::exchange(state.animation_states[state.identities[agent].animation_state].animator, no_index);
  if (row == no_index) return;
  if (row + 1 < state.animators.size()) {
    state.animators[row] = state.animators.back();
    state.animation_states[state.identities[state.animators[row].agent].animation_state].animator = row;
  }
  state.animators.pop_back();
}

}  // namespace skulk
