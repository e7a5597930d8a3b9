#pragma once

#include "runtime/systems/navigation/flow_field.h"
#include "runtime/systems/senses/hearing.h"

namespace skulk {

/// For each noise that many may hear, finds whom it reaches along the ground in one flood, in place of a
/// search for each of them. `field` is scratch space.
void flood_noises(const LoadedLevel& loaded_level, const State& state, const Worker& worker, FlowField& field,
                  std::span<Earshot> earshots);

}  // namespace skulk
