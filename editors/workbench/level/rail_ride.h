#pragma once

#include "editors/workbench/level/level_session.h"

namespace skulk {

/// The rail that the selection is, or lies on. Handle::none if there is none, or it has no length.
Handle selected_rail(const LevelSession& level);

/// What a camera sees a share of the way along a rail. It follows a target that moves in Play.
Camera camera_on_rail(const LevelSession& level, Handle rail, float share, Vec2 picture_size);

}  // namespace skulk
