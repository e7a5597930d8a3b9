#pragma once

#include "editors/compiler/models/character.h"
#include "editors/compiler/models/foot_plant.h"
#include "editors/model/import/animation_members.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

// Changes to an animation file. Each that takes the workbench makes one undo step.

/// As insert_member, and selects the new element.
Handle add_member(Workbench& bench, Handle parent, const TypeDecl& type, const AttributeList& attributes);

/// Adds a blend driven by the agent's speed, and a parameter for that speed if there is none.
Handle add_blend(Workbench& bench, Handle animation);

/// Adds a clip to a blend. Without `place`, it goes where its feet do not slide, or else beyond the other
/// clips. The first blend to get a clip becomes the character's default motion, unless that is already a
/// blend.
Handle add_sample(Workbench& bench, const Character& character, Handle blend, Handle clip,
                  std::optional<Vec2> place);

/// The position in a blend at which a clip's feet do not slide. Nothing unless the blend's parameters are
/// speeds.
std::optional<Vec2> planted_place(const Project& project, const Character& character, Handle blend,
                                  Handle clip);

/// A marker's name and time for each side's landing.
std::map<std::string, float> foot_markers_of(const Character& character, const Footwork& footwork);

/// Replaces a clip's markers with one for each foot's landing.
Result<> mark_feet(Workbench& bench, const Character& character, Handle clip);

/// Sets a layer's weight for joints and their descendants. Without a weight, they inherit their parent
/// joint's. A layer without a mask moves every joint, so `top_joints` are then given their weight of 1.
void set_mask(Workbench& bench, Handle layer, std::span<const std::string> joints,
              std::optional<float> weight, std::span<const std::string> top_joints);

/// Maps a joint to the source's joint `from`, or to none if `from` is "". std::nullopt restores the automatic
/// guess.
void set_bone(Workbench& bench, Handle source, const std::string& joint, std::optional<std::string> from);

/// The animation's chart. If there is none, creates one with a state that plays the default motion.
Result<const Document*> director_for(Workbench& bench, Handle animation);

/// The values to offer for a property that names something of an animation.
std::vector<std::string> member_names(Workbench& bench, Handle holder, const PropertyDecl& property);

/// Assigns an animation to an archetype, and drops the worn extras that the animation lacks. `also` joins the
/// undo step.
void give_animation(Workbench& bench, Handle animation, std::string_view archetype,
                    const std::function<void(Transaction&)>& also = {});

}  // namespace skulk
