#include "editors/compiler/level/animation_binding.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/chart_types.h"
#include "core/assets/markup_types.h"

namespace skulk {

namespace {

std::string body_text(const Project& project, Handle holder, const PropertyDecl& property) {
  if (holder != Handle::none) holder = giver_of(project, holder, property.name);
  return holder == Handle::none
             ? ""
             : std::get<std::string>(property.parse_or_default(project[holder].text(property.name)));
}

void add_plays(const Project& project, const AnimationDef& animation, const BrainSources& brain,
               Index first_part, AnimationBinding& animation_binding) {
  for (Index part = 0; part < brain.parts.size(); ++part) {
    if (brain.parts[part] == Handle::none || !is_state(project.type_of(brain.parts[part]))) continue;
    const std::string name = project[brain.parts[part]][state_type.play];
    if (const Index motion = index_by_id(animation.motions, name); motion != no_index && !name.empty())
      animation_binding.plays.push_back({first_part + part, motion});
  }
}

Index input_for(const Element& parameter, const BrainSources& brain) {
  const std::string name(trim(parameter.text(parameter_type.name.name).value_or(parameter.id())));
  if (parameter[parameter_type.from] == ParameterSource::state) {
    const auto state = brain.states.find(name);
    return state == brain.states.end() ? no_index : size_of(brain.scopes) + state->second;
  }
  const Blackboard::Name* key = brain.keys.find(Blackboard::outermost, name);
  return key == nullptr ? no_index : key->slot;
}

}  // namespace

Handle animation_for(const Project& project, Handle holder) {
  return animation_at(project, body_text(project, holder, archetype_type.body.animation));
}

std::string wears_of(const Project& project, Handle holder) {
  return body_text(project, holder, archetype_type.body.wears);
}

AnimationBinding cast(const Project& project, const Character& character, float height,
                      const BrainSources& brain, const BrainSources* director) {
  AnimationBinding animation_binding{.scale = height / character.def.height};
  for (const Handle parameter : members_of(project, character.root, parameter_type.facts.tag))
    animation_binding.inputs.push_back(input_for(project[parameter], brain));
  // What a brain's own states ask for comes last, and so wins.
  if (director != nullptr)
    add_plays(project, character.def, *director, size_of(brain.parts), animation_binding);
  add_plays(project, character.def, brain, 0, animation_binding);
  return animation_binding;
}

}  // namespace skulk
