#pragma once

#include "editors/model/base/overlay.h"

namespace skulk {

class PlaySession;

/// Where the agents went in the future that an edit has replaced, and where they would be now.
void draw_ghosts(Overlay& overlay, const PlaySession& play);

}  // namespace skulk
