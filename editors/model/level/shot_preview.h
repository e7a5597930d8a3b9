#pragma once

#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"
#include "runtime/data/definitions/camera_def.h"

namespace skulk {

// What a level's cameras would show, worked out by the runtime's own rigs.

struct PreviewedShot {
  Shot shot;
  Handle camera = Handle::none;  ///< Handle::none for the level's default camera, and for a sequence's shot.
  std::string title;
  std::optional<Vec3> preview_player;  ///< Set if the shot depends on the player's position.
};

/// The shot of the selected camera, of the camera that the zones choose for the preview player, or of a
/// selected sequence in Play. A rail's shot is taken at the playhead.
std::optional<PreviewedShot> previewed_shot(const LevelSession& level);
Camera camera_for(const Shot& shot, Vec2 picture_size);
/// Also moves the playhead along the selected rail, if the player's position drives that rail.
void move_preview_player(LevelSession& level, Vec3 feet);
/// Draws the stand-in for the player that camera previews use.
void draw_preview_player(Overlay& overlay, const LevelSession& level, Vec3 feet);
/// The camera's frame, an orbit's curve, and the preview player.
void draw_previewed_shot(Overlay& overlay, const LevelSession& level);

}  // namespace skulk
