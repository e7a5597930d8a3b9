#pragma once

#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

/// The end of a step: chooses the camera, blends, and shakes. It leaves the picture in the state's shot.
void film(const Stage& stage, State& state);
/// Null if the level has none.
inline const CameraDef* camera_in_use(const Definitions& definitions, const State& state) {
  return state.camera.now.camera == no_index ? nullptr : &definitions.cameras[state.camera.now.camera];
}
/// The yaw that is ahead for the player's keys.
float heading_of_camera(const Definitions& definitions, const State& state);

}  // namespace skulk
