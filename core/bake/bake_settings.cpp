#include "core/bake/bake_settings.h"

#include "core/assets/project_types.h"

namespace skulk {

BakeSettings bake_settings(const Element& profile) {
  const NavProfileType& type = nav_profile_type;
  return {profile[type.cell_size],
          profile[type.cell_height],
          profile[type.agent_radius],
          profile[type.agent_height],
          profile[type.agent_climb],
          profile[type.agent_slope],
          static_cast<std::uint8_t>(profile[type.drop_buried])};
}

std::vector<Element> nav_profiles(const Project& project) {
  std::vector<Element> profiles;
  for (const Handle handle : project.top_elements(project_file, nav_profile_type))
    profiles.push_back(project[handle]);
  if (profiles.empty()) profiles.emplace_back();
  return profiles;
}

}  // namespace skulk
