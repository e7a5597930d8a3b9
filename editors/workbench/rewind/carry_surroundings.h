#pragma once

#include "editors/workbench/rewind/correspondence.h"

namespace skulk {

/// Carries over all of a state that is not an agent's own row. The agents must be in `fresh` already.
void carry_surroundings(const Correspondence& level, const State& old, State& fresh);

/// Nothing if its name has gone.
std::optional<Heard> carried(const Correspondence& level, Heard heard);

}  // namespace skulk
