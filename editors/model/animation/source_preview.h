#pragma once

#include "editors/model/animation/animation_session.h"
#include "editors/model/base/overlay.h"

namespace skulk {

/// Draws a clip source's own model at the character's size, playing the shown clip as its file has it, or at
/// rest.
void draw_source(Overlay& overlay, const AnimationSession& session, const Character::Source& source,
                 Vec3 spot);

}  // namespace skulk
