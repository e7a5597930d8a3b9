#include "editors/compiler/brains/built_in_events.h"

#include "core/assets/lookup.h"
#include "core/assets/project_types.h"
#include "runtime/mechanics/weapons/weapons.h"

namespace skulk {

std::vector<std::string> built_in_stimuli() {
  std::vector<std::string> names(amiss_stimuli.begin(), amiss_stimuli.end());
  names.insert(names.end(), weapon_stimuli.begin(), weapon_stimuli.end());
  for (const std::string_view name :
       {footstep_stimulus, hurt_stimulus, squad_target_stimulus, downed_stimulus, corpse_stimulus})
    names.emplace_back(name);
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> built_in_events(const Project& project) {
  std::vector<std::string> names = built_in_stimuli();
  names.insert(names.begin(), alertness_events.begin(), alertness_events.end());
  for (const std::string& input : setting_names(project, input_type.facts.tag))
    names.push_back("press." + input);
  return names;
}

}  // namespace skulk
