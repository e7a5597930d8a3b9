#pragma once

#include <array>

#include "core/base/nav_data.h"

namespace skulk {

/// By AreaIndex, what a metre costs. Infinity forbids the area.
using AreaCosts = std::array<float, max_areas>;

inline constexpr AreaCosts even_costs = [] {
  AreaCosts costs{};
  costs.fill(1);
  return costs;
}();

/// A rope. The distance is measured on the ground plane.
struct Tether {
  Vec3 anchor{};
  float radius = infinity;
  SKULK_FIELDS(anchor, radius)

  [[nodiscard]] bool reaches(Vec3 point) const { return ground_distance(anchor, point) <= radius; }
  [[nodiscard]] bool reaches(Vec3 from, Vec3 to) const {
    return radius == infinity ||
           distance_to_segment(on_ground(anchor), on_ground(from), on_ground(to)) <= radius;
  }
};

/// Where one walker may go, and what it prefers.
struct NavRules {
  AreaCosts costs = even_costs;
  Tether tether;

  [[nodiscard]] bool allows(AreaIndex area) const { return costs[area] < infinity; }

  /// A bit for each area that is allowed.
  [[nodiscard]] std::uint16_t flags() const {
    unsigned bits = 0;
    for (unsigned area = 0; area < max_areas; ++area)
      bits |= static_cast<unsigned>(costs[area] < infinity) << area;
    return static_cast<std::uint16_t>(bits);
  }

  /// For a walker who stands in `area`: if that is forbidden, it may still find its way out.
  [[nodiscard]] NavRules leaving(AreaIndex area) const {
    constexpr float reluctance = 1000;
    NavRules rules = *this;
    rules.costs[area] = std::min(costs[area], reluctance);
    return rules;
  }
};

}  // namespace skulk
