#pragma once

#include "core/threads/job.h"
#include "editors/analysis/recording/recording.h"
#include "runtime/pack/game_recording.h"

namespace skulk {

/// Plays a game's run again, for its snapshots and its timeline log. A run of this build must go as it did in
/// the game. One of another build is approximate, and is put right at each of its keyframes. The result's
/// level has no sources. `library` must outlive it, and `progress` may be null.
Result<Recording> replay_game(GameRecording game, const NodeLibrary& library, Progress* progress);

}  // namespace skulk
