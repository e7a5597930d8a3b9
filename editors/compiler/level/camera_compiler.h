#pragma once

#include <functional>

#include "core/assets/lookup.h"
#include "runtime/data/definitions/camera_def.h"
#include "runtime/data/definitions/cinematics_def.h"

namespace skulk {

// Play and the editor's previews both start from these. They report nothing, and leave the id unset.

/// `number_of` gives the index that a target goes by. A rail must have a point.
CameraDef compile_camera(const Project& project, Handle camera, const IdIndex& objects,
                         const std::function<Index(Handle)>& number_of);
/// The top-down one that films where the level has no other.
CameraDef usual_camera(const Element& level);
/// Of a mover or an animated prop.
TrackDef compile_track(const Project& project, Handle track);

}  // namespace skulk
