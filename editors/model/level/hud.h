#pragma once

#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"
#include "runtime/data/definitions/rules.h"

namespace skulk {

/// What the player is shown on top of the picture.
Overlay::Hud hud_of(const LevelSession& level);
/// How full an attribute is, from 0 to 1.
float share_of(const AttributeDef& attribute, float value, float most);

/// The level that follows this one. Null unless the game is won and the level names a successor.
const Document* next_level(const LevelSession& level);

}  // namespace skulk
