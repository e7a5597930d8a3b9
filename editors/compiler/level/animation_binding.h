#pragma once

#include "editors/compiler/brains/brain_compiler.h"
#include "editors/compiler/models/character.h"

namespace skulk {

/// The animation file that an archetype's row, an agent or the player has, or Handle::none.
Handle animation_for(const Project& project, Handle holder);
/// The extras (optional model parts) that an archetype's row, an agent or the player wears.
std::string wears_of(const Project& project, Handle holder);

/// Binds a character to an archetype's brain, and to its director (the animation's own chart) if it has one.
/// The caller sets the result's `animation` and `director`.
AnimationBinding cast(const Project& project, const Character& character, float height,
                      const BrainSources& brain, const BrainSources* director);

}  // namespace skulk
