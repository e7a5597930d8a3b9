#include "core/bake/bake_settings.h"

#include "core/assets/project_types.h"

namespace skulk {

BakeSettings bake_settings(const Element& profile) {
  const NavProfileType& type = nav_profile_type;
  return {profile[type.cell_size],    profile[type.cell_height], profile[type.agent_radius],
          profile[type.agent_height], profile[type.agent_climb], profile[type.agent_slope]};
}

Element first_nav_profile(const Project& project) {
  const std::vector<Handle> profiles = project.top_elements(project_file, nav_profile_type);
  return profiles.empty() ? Element() : project[profiles.front()];
}

}  // namespace skulk
