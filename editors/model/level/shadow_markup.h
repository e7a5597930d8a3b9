#pragma once

#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"

namespace skulk {

/// Darkens each lit wall where the solids, and the overlay's characters, shade it.
void draw_shadows(Overlay& overlay, const LevelSession& level);
/// The frame of each lit wall, and the edges of its shadows that can be stood on.
void outline_shadows(Overlay& overlay, const LevelSession& level);

}  // namespace skulk
