#pragma once

#include "core/assets/project.h"

namespace skulk {

/// A navmesh profile's values. NavProfileType gives their units and limits.
struct BakeSettings {
  float cell_size = 0;
  float cell_height = 0;
  float agent_radius = 0;
  float agent_height = 0;
  float agent_climb = 0;
  float agent_slope = 0;
  std::uint8_t drop_buried = 0;
  SKULK_FIELDS(cell_size, cell_height, agent_radius, agent_height, agent_climb, agent_slope, drop_buried)

  bool operator==(const BakeSettings&) const = default;
};

/// Reads a navmesh profile's settings. An empty element gives the defaults.
BakeSettings bake_settings(const Element& profile);
inline constexpr std::size_t max_nav_profiles = 16;

/// The project's profiles, or one empty element if it has none.
std::vector<Element> nav_profiles(const Project& project);

}  // namespace skulk
