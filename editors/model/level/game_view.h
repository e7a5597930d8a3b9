#pragma once

#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"
#include "runtime/world/world.h"

namespace skulk {

// The level as its player sees it.

/// Whether the active camera is of this kind. False from an edit that removes that camera until the next
/// step.
bool is_filmed_by(const World& world, CameraKind kind);
/// What lies above this height is left out, so that the camera sees into the player's storey.
float ceiling_of_view(const LevelSession& level);

/// The props as they are now, and the solids above the ceiling as hidden ones.
std::map<Handle, LevelScene::Shape> changed_shapes(const LevelSession& level);

/// Speech, wounds, auras, effects, trails, ropes and what is thrown. Both the player and the designer see
/// these.
void draw_happenings(Overlay& overlay, const LevelSession& level);

}  // namespace skulk
