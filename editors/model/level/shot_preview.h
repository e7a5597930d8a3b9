#pragma once

#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"
#include "runtime/data/definitions/camera_def.h"

namespace skulk {

// What a level's cameras would show, worked out by the runtime's own rigs.

struct PreviewedShot {
  Shot shot;
  Handle camera = Handle::none;  ///< None for the level's own, and for a sequence's picture.
  std::string title;
  std::optional<Vec3> preview_player;  ///< If the shot depends on one.
};

/// The selected camera's, the one that the zones choose for the preview player, or that of a selected
/// sequence in Play. A rail's is at the playhead.
std::optional<PreviewedShot> previewed_shot(const LevelSession& level);
Camera camera_for(const Shot& shot, Vec2 picture_size);
/// Takes a selected rail along, if the player drives it.
void move_preview_player(LevelSession& level, Vec3 feet);
/// A figure like the player's.
void draw_preview_player(Overlay& overlay, const LevelSession& level, Vec3 feet);
/// The camera's frame, an orbit's curve, and the preview player.
void draw_previewed_shot(Overlay& overlay, const LevelSession& level);

}  // namespace skulk
