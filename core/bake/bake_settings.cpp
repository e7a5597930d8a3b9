#include "core/bake/bake_settings.h"

#include "core/assets/lookup.h"
#include "core/assets/project_types.h"

namespace skulk {

int BakeSettings::min_region_cells() const {
  constexpr float recast_default = 8 * 8;
  constexpr float stepping_stone = 2 * 2;
  if (min_island_area >= 0)
    return static_cast<int>(std::min(recast_default, min_island_area / squared(cell_size)));
  return static_cast<int>(links.jump_distance > 0 || links.jump_height > 0 ? stepping_stone : recast_default);
}

AreaIndex area_index(const Project& project, std::string_view id) {
  const auto place = setting_index(project, area_kind_type, id);
  return static_cast<AreaIndex>(place && *place + 1 < max_areas ? *place + 1 : 0);
}

BakeSettings bake_settings(const Element& profile, const Project* project) {
  const NavProfileType& type = nav_profile_type;
  return {profile[type.cell_size],
          profile[type.cell_height],
          profile[type.agent_radius],
          profile[type.agent_height],
          profile[type.agent_climb],
          profile[type.agent_slope],
          static_cast<std::uint8_t>(profile[type.drop_buried]),
          profile.given(type.min_island_area).value_or(-1),
          {profile[type.drop_height], profile[type.jump_distance], profile[type.jump_height],
           project != nullptr ? area_index(*project, profile[type.link_type]) : AreaIndex{0}},
          profile[type.cover_height]};
}

std::vector<Element> nav_profiles(const Project& project) {
  std::vector<Element> profiles;
  for (const Handle handle : project.top_elements(project_file, nav_profile_type))
    profiles.push_back(project[handle]);
  if (profiles.empty()) profiles.emplace_back();
  return profiles;
}

}  // namespace skulk
