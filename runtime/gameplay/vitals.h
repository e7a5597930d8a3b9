#pragma once

#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

class Turn;

Vitals fresh_vitals(const Rules& rules, const Nature& nature);

/// What its effects multiply its speed by.
float speed_factor(const Definitions& definitions, const Vitals& vitals);

/// The sense phase: applies the agent's aura to those around it.
void spread_aura(const Turn& turn);

/// The move phase: regeneration, and the effects that it is under.
void live(const Turn& turn);

/// Whether an attribute that it cannot live without has run out.
bool has_perished(const Definitions& definitions, const State& state, Index agent);

// For the commit. `source` is an agent, or no_index.
void change_attribute(const Stage& stage, State& state, Index target, Index attribute, float amount,
                      Index source);
void apply_effect(const Stage& stage, State& state, Index target, Index effect, Step at_least, Index source);

}  // namespace skulk
