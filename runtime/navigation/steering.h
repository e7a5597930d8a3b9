#pragma once

#include "runtime/world/turn.h"

namespace skulk {

/// The sense phase: fails a walk that has got nowhere for a while.
void sense_progress(const Turn& turn);

/// The move phase: carries out the agent's order for one step, within its acceleration and turn rate, and
/// returns its next body.
Body steer(const Turn& turn);

}  // namespace skulk
