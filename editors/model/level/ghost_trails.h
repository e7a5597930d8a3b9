#pragma once

#include "editors/model/base/overlay.h"

namespace skulk {

class PlaySession;

/// Draws the agents' trails from the part of the run that an edit has replaced, and where they would be now.
void draw_ghosts(Overlay& overlay, const PlaySession& play);

}  // namespace skulk
