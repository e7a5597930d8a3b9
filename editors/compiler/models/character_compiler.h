#pragma once

#include "editors/compiler/models/character_library.h"
#include "editors/compiler/project/report.h"

namespace skulk {

/// Faulty parts are left out and listed in the result's problems, so that the rest can still be previewed.
/// `baked` is a cache, which is left holding only the takes that this call needed.
Character compile_character(const Project& project, Handle animation, ModelLibrary& models,
                            CharacterLibrary::BakedTakes& baked);

/// The guessed bone map, with the source's corrections applied. Reports corrections that name no joint.
BoneMap bone_map_of(Report& report, Handle source, const Model& character, const Model& other);

/// The joint that root motion is read from, unless an animation names another.
Joint usual_root(const Model& model);

/// A joint's nearest named ancestor, or no_joint.
Joint bone_above(const Skeleton& skeleton, Joint joint);

/// A layer's weight for each joint, from its masks alone.
std::vector<float> mask_of(Report& report, Handle layer, const Model& model);

}  // namespace skulk
