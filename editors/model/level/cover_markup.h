#pragma once

#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"

namespace skulk {

/// The baked cover points near the view, if they are asked for or a cover object is selected.
void draw_cover(Overlay& overlay, const LevelSession& level);

}  // namespace skulk
