#pragma once

#include "editors/compiler/brains/brain_compiler.h"
#include "editors/compiler/models/model_library.h"
#include "editors/compiler/project/report.h"

namespace skulk {

/// Checks an animation file, as far as its models have loaded.
void check_animation(Report& report, Handle animation, ModelLibrary& models);

/// Says so if an archetype is too fast or too slow for every clip of the character's usual blend to look
/// right. Otherwise it is empty.
std::string speed_warning(const Project& project, const Character& character, Handle archetype);

/// Checks the extras that an archetype's row or an agent wears, and the clips and notifies that its brain
/// names.
void check_animation_binding(Report& report, Handle holder, const BrainSources& brain, ModelLibrary& models);

/// Checks every animation file, its chart, and every archetype. `brains` is the result of check_behaviours.
void check_animations(Report& report, std::span<const BrainSources> brains, ModelLibrary& models);

/// The actor that an object follows, and the socket's index in that actor's animation. Returns nothing and
/// reports why if either is missing.
std::optional<std::pair<Handle, Index>> carrier_of(Report& report, Handle follower, const IdIndex& objects,
                                                   ModelLibrary& models);

}  // namespace skulk
