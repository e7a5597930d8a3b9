#pragma once

#include "runtime/world/turn.h"

namespace skulk {

/// The think phase: runs the agent's chart up to `now`, and ticks each of its running trees exactly once.
void think(const Turn& turn, Milliseconds now);
/// The chart's part of that alone.
void react(const Turn& turn, Milliseconds now);

}  // namespace skulk
