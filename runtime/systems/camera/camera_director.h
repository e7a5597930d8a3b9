#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

/// The end of a step: chooses the camera, blends, and shakes. It leaves the picture in the state's shot.
void direct_camera(const LoadedLevel& loaded_level, State& state);
/// Null if the level has none.
inline const CameraDef* camera_in_use(const Definitions& definitions, const State& state) {
  return state.camera.now.camera == no_index ? nullptr : &definitions.cameras[state.camera.now.camera];
}
/// The yaw that is ahead for the player's keys.
float heading_of_camera(const Definitions& definitions, const State& state);

}  // namespace skulk
