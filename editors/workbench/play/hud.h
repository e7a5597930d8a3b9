#pragma once

#include "editors/workbench/level/level_session.h"
#include "editors/workbench/level/overlay.h"
#include "runtime/gameplay/rules.h"

namespace skulk {

/// What the player is shown on top of the picture.
Overlay::Hud hud_of(const LevelSession& level);
/// How full an attribute is, from 0 to 1.
float share_of(const AttributeDef& attribute, float value, float most);

/// Null unless the game is won, and the level names one.
const Document* next_level(const LevelSession& level);

}  // namespace skulk
