#pragma once

#include "editors/compiler/brains/brain_compiler.h"
#include "editors/compiler/models/character.h"

namespace skulk {

/// The animation file that an archetype's row, an agent or the player has, or Handle::none.
Handle animation_for(const Project& project, Handle holder);
/// Likewise, the extras that it wears.
std::string wears_of(const Project& project, Handle holder);

/// Ties a character to an archetype's brain, and to its own chart if it has one. The result's `animation` and
/// `director` are for the caller to set.
AnimationBinding cast(const Project& project, const Character& character, float height,
                      const BrainSources& brain, const BrainSources* director);

}  // namespace skulk
