#pragma once

#include "editors/compiler/models/character_library.h"
#include "editors/compiler/project/report.h"

namespace skulk {

/// What is wrong goes into the result's problems, and is left out of it, so that the rest can still be
/// previewed. `baked` is used, and left holding what this needed.
Character compile_character(const Project& project, Handle animation, ModelLibrary& models,
                            CharacterLibrary::BakedTakes& baked);

/// The guess, with the source's corrections. It reports those that name no joint.
BoneMap bone_map_of(Report& report, Handle source, const Model& character, const Model& other);

/// The joint that root motion is read from, unless an animation names another.
Joint usual_root(const Model& model);

/// The nearest named joint above one, or no_joint.
Joint bone_above(const Skeleton& skeleton, Joint joint);

/// For each joint, from a layer's masks alone.
std::vector<float> mask_of(Report& report, Handle layer, const Model& model);

}  // namespace skulk
