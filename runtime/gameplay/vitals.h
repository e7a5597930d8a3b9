#pragma once

#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

class Turn;

Vitals fresh_vitals(const Rules& rules, const Nature& nature);

/// What its effects multiply its speed by.
inline float speed_factor(const Definitions& definitions, const State& state, Index agent) {
  float factor = 1;
  for (const ActiveEffect& active : effects_on(state, agent)) {
    if (active.effect != no_index) factor *= definitions.rules.effects[active.effect].speed;
  }
  return factor;
}

/// The sense phase, at the agent's turn: applies the agent's aura to those around it.
void spread_aura(const Turn& turn);

/// The move phase: regeneration, and the effects that it is under.
void live(const Turn& turn);

/// Whether an attribute that it cannot live without has run out, or its body has fallen into the abyss.
bool has_perished(const Stage& stage, const State& state, Index agent, const Body& body);

// For the commit. `source` is an agent, or no_index.
void change_attribute(const Stage& stage, State& state, Index target, Index attribute, float amount,
                      Index source);
void apply_effect(const Stage& stage, State& state, Index target, Index effect, Step at_least, Index source);

}  // namespace skulk
