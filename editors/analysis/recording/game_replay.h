#pragma once

#include "core/threads/job.h"
#include "editors/analysis/recording/recording.h"
#include "runtime/pack/game_recording.h"

namespace skulk {

/// Replays a game's recording to build its snapshots and timeline log. A run from this build must replay
/// exactly; one from another build is approximate, and is corrected at each keyframe. The result's level has
/// no source map. `library` must outlive the result, and `progress` may be null.
Result<Recording> replay_game(GameRecording game, const NodeLibrary& library, Progress* progress);

}  // namespace skulk
