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
  SKULK_FIELDS(cell_size, cell_height, agent_radius, agent_height, agent_climb, agent_slope)

  bool operator==(const BakeSettings&) const = default;
};

/// An empty element gives the defaults.
BakeSettings bake_settings(const Element& profile);
/// The project's first profile, or an empty element if it has none.
Element first_nav_profile(const Project& project);

}  // namespace skulk
