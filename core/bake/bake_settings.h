#pragma once

#include "core/assets/project.h"
#include "core/base/nav_data.h"

namespace skulk {

/// Which drops and jumps a profile generates, in metres. Each is off at zero.
struct LinkSettings {
  float drop_height = 0;
  float jump_distance = 0;
  float jump_height = 0;
  AreaIndex area = 0;
  SKULK_FIELDS(drop_height, jump_distance, jump_height, area)
  bool operator==(const LinkSettings&) const = default;

  [[nodiscard]] bool is_on() const { return drop_height > 0 || jump_distance > 0 || jump_height > 0; }
};

/// A navmesh profile's values. NavProfileType gives their units and limits.
struct BakeSettings {
  float cell_size = 0;
  float cell_height = 0;
  float agent_radius = 0;
  float agent_height = 0;
  float agent_climb = 0;
  float agent_slope = 0;
  std::uint8_t drop_buried = 0;
  float min_island_area = -1;  ///< Below zero if the profile gives none.
  LinkSettings links;
  float cover_height = 0;  ///< Zero if it generates no cover.
  SKULK_FIELDS(cell_size, cell_height, agent_radius, agent_height, agent_climb, agent_slope, drop_buried,
               min_island_area, links, cover_height)
  bool operator==(const BakeSettings&) const = default;

  /// Recast leaves out an island of fewer cells, if it lies within one tile.
  [[nodiscard]] int min_region_cells() const;
};

/// Reads a navmesh profile's settings. An empty element gives the defaults. Without the project, generated
/// links are plain ground.
BakeSettings bake_settings(const Element& profile, const Project* project = nullptr);

/// Plain ground, if the project has no such area type.
AreaIndex area_index(const Project& project, std::string_view id);
inline constexpr std::size_t max_nav_profiles = 16;

/// The project's profiles, or one empty element if it has none.
std::vector<Element> nav_profiles(const Project& project);

}  // namespace skulk
