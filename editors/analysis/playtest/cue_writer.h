#pragma once

#include "core/editing/transaction.h"
#include "runtime/data/state/world_command.h"

namespace skulk {

/// Rounds a command's numbers as a playtest file would store them, so that it plays back exactly.
WorldCommand as_written(WorldCommand input);

void remove_cues(Transaction& edit, Handle playtest);
/// Adds the inputs to a playtest, and makes it last until `end`.
void write_cues(Transaction& edit, Handle playtest, std::span<const WorldCommand> inputs, Step end);

}  // namespace skulk
