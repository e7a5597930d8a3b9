#pragma once

#include "core/editing/transaction.h"
#include "editors/workbench/play/play_session.h"

namespace skulk {

/// Replaces a playtest's inputs with those of a run, and makes it as long. Its assertions stay.
void write_recording(Transaction& edit, Handle playtest, const PlaySession& run);

}  // namespace skulk
