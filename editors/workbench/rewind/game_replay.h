#pragma once

#include "core/threads/job.h"
#include "editors/workbench/rewind/recording.h"
#include "runtime/pack/pack.h"

namespace skulk {

/// Plays a game's run again, for its snapshots and its chronicle, and checks that it goes as it did there.
/// The result's level has no sources. `library` must outlive it, and `progress` may be null.
Result<Recording> replay_game(GameRecording game, const NodeLibrary& library, Progress* progress);

}  // namespace skulk
