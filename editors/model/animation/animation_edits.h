#pragma once

#include "editors/compiler/models/character.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

// Changes to an animation file. Each that takes the workbench makes one undo step.

using AttributeList = std::vector<std::pair<std::string_view, std::string>>;

/// After the last of its kind, or else where its kind belongs. One with an id gets one that is free.
Handle insert_member(Transaction& edit, Handle parent, const TypeDecl& type, const AttributeList& attributes);

/// The same, and selects it.
Handle add_member(Workbench& bench, Handle parent, const TypeDecl& type, const AttributeList& attributes);

/// On a parameter for the agent's speed, which is added if there is none.
Handle add_blend(Workbench& bench, Handle animation);

/// Without a place, a clip goes where it plants its feet, or else beyond the others. The first blend to get a
/// clip becomes what the character plays, unless that is a blend already.
Handle add_sample(Workbench& bench, const Character& character, Handle blend, Handle clip,
                  std::optional<Vec2> place);

/// The place in a blend at which a clip plants its feet. Nothing unless the blend's parameters are speeds.
std::optional<Vec2> planted_place(const Project& project, const Character& character, Handle blend,
                                  Handle clip);

/// Replaces a clip's markers by one for each side's landing.
Result<> mark_feet(Workbench& bench, const Character& character, Handle clip);

/// Sets a layer's weight for joints and all below them. Without a weight, they follow the joint above.
void set_mask(Workbench& bench, Handle layer, std::span<const std::string> joints,
              std::optional<float> weight);

/// Pairs a joint with one of a source, or with '' none. Without a name, the guess holds again.
void set_bone(Workbench& bench, Handle source, const std::string& joint, std::optional<std::string> from);

/// The animation's chart. If it has none, a new one with a state that plays its usual motion.
Result<const Document*> director_for(Workbench& bench, Handle animation);

/// The values to offer for a property that names something of an animation.
std::vector<std::string> member_names(Workbench& bench, Handle holder, const PropertyDecl& property);

/// Makes it an archetype's, which stops wearing the extras that it lacks.
void give_animation(Workbench& bench, Handle animation, std::string_view archetype);

}  // namespace skulk
