#pragma once

#include "core/editing/transaction.h"
#include "runtime/data/state/input.h"

namespace skulk {

struct TimedInput {
  Step step = 0;
  Input input;
};

/// As a file would spell its numbers, so that it plays back exactly.
Input as_written(Input input);

void remove_cues(Transaction& edit, Handle playtest);
/// Adds the inputs to a playtest, and makes it last until `end`.
void write_cues(Transaction& edit, Handle playtest, std::span<const TimedInput> inputs, Step end);

}  // namespace skulk
