#pragma once

#include <string_view>

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

// Movers and animated props.

std::vector<TrackState> initial_tracks(const Definitions& definitions);
/// Advances every track. Runs between the think and move phases, so that a rider and its platform move in the
/// same step.
void run_tracks(const LoadedLevel& loaded_level, State& state);
void command_track(const LoadedLevel& loaded_level, State& state, Index track, std::string_view command);
/// The current world transform of an object that follows a track.
Mat4 place_on_track(const Definitions& definitions, const State& state, const AttachmentDef& follower);

}  // namespace skulk
