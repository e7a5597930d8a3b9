#pragma once

#include "editors/model/level/level_session.h"

// Placing cameras by flying the viewport.
namespace skulk {

/// Whether the selection is a fixed camera or a rail.
bool can_pilot(const LevelSession& level);
/// Looks through the selected camera, or stops that.
void set_piloting(LevelSession& level, bool pilots);
/// Puts the view where the piloted camera now is, after an edit or a move of the playhead. Piloting ends if
/// that camera is no longer selected.
void follow_piloted(LevelSession& level);
/// Moves a piloted fixed camera to the view, as one undo step. Call it when the view comes to rest.
void settle_piloted(LevelSession& level);

/// Adds a point where the view is to the selected rail, with a key that looks as the view does. A point that
/// is selected moves there instead. Without a rail, it begins one. It is one undo step.
void key_rail_from_view(LevelSession& level);

}  // namespace skulk
