#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

/// Runs at the end of a step: chooses the camera, applies blending and shake, and writes CameraState::shot.
void direct_camera(const LoadedLevel& loaded_level, State& state);
/// The active camera, or null if there is none.
inline const CameraDef* camera_in_use(const Definitions& definitions, const State& state) {
  return state.camera.now.camera == no_index ? nullptr : &definitions.cameras[state.camera.now.camera];
}
/// The yaw that counts as forward for camera-relative player input.
float heading_of_camera(const Definitions& definitions, const State& state);

}  // namespace skulk
