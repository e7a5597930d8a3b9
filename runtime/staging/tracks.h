#pragma once

#include <string_view>

#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

// Movers and animated props.

std::vector<TrackState> initial_tracks(const Definitions& definitions);
/// Between the think and move phases, so that a rider and its platform move in the same step.
void run_tracks(const Stage& stage, State& state);
void command_track(const Stage& stage, State& state, Index track, std::string_view command);
/// Where something that follows a track is now.
Mat4 place_on_track(const Definitions& definitions, const State& state, const AttachmentDef& follower);

}  // namespace skulk
