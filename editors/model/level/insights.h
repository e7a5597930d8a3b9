#pragma once

#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"

namespace skulk {

/// In Play: what the agents see, hear, know, plan and hold, as far as `level.insights` asks for it. The
/// player is shown only sight, noise and awareness.
void draw_insights(Overlay& overlay, const LevelSession& level);

/// Outside Play: draws what an agent can see from where it stands.
void draw_sight_of(Overlay& overlay, const LevelSession& level, Handle agent);

void draw_query_preview(Overlay& overlay, const LevelSession& level);

}  // namespace skulk
