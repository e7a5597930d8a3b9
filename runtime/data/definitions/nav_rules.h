#pragma once

#include <array>
#include <span>

#include "core/base/nav_data.h"
#include "runtime/data/base/units.h"

namespace skulk {

/// One of a navmesh's polygons, as Detour numbers them. Zero is none.
using PolyRef = std::uint32_t;

/// By AreaIndex, what a metre costs. Infinity forbids the area.
using AreaCosts = std::array<float, max_areas>;

inline constexpr AreaCosts even_costs = [] {
  AreaCosts costs{};
  costs.fill(1);
  return costs;
}();

/// A rope from an anchor to an agent's feet.
struct Tether {
  Vec3 anchor{};
  float radius = infinity;
  SKULK_FIELDS(anchor, radius)

  [[nodiscard]] bool reaches(Vec3 point) const { return glm::distance(anchor, point) <= radius; }
  [[nodiscard]] bool reaches(Vec3 from, Vec3 to) const {
    return radius == infinity || distance_to_segment(anchor, from, to) <= radius;
  }
  /// How far it reaches sideways at a height.
  [[nodiscard]] float radius_at(float height) const {
    return std::sqrt(std::max(0.0F, squared(radius) - squared(height - anchor.y)));
  }
  /// For one who may be beyond it already, and is to get no further.
  [[nodiscard]] Tether paid_out_to(Vec3 feet) const {
    return {anchor, std::max(radius, glm::distance(anchor, feet))};
  }
};

/// What changes about a navmesh while playing. Polygons are counted by their indices.
struct Traffic {
  std::span<const Index> gates;  ///< By polygon: the prop that stands on it. May be empty.
  std::span<const float>
      traversal_costs;              ///< By prop: the metres that passing it is worth. Infinity if it is shut.
  std::span<const Index> crowding;  ///< By polygon: how many agents stand on it. May be empty.
  float crowd_cost = 0;             ///< Metres for each.
  std::span<const float> link_seconds;  ///< By link: how long it takes, or zero at a walk. May be empty.
  float speed = 0;                      ///< The walker's, which turns those seconds into metres.

  [[nodiscard]] Index gate_on(Index polygon) const { return gates.empty() ? no_index : gates[polygon]; }

  /// Whoever stands in a gate may leave it.
  [[nodiscard]] float traversal_cost(Index from, Index to) const {
    return gate_on(to) == no_index || gate_on(to) == gate_on(from) ? 0 : traversal_costs[gate_on(to)];
  }

  /// The metres that could be walked in the time that a link takes, and at least its length.
  [[nodiscard]] float metres_of_link(Index link, float length) const {
    return link_seconds.empty() ? length : std::max(length, link_seconds[link] * speed);
  }
  /// In a large polygon there is room to go round.
  [[nodiscard]] float crowd_traversal_cost(Index polygon, float area) const {
    constexpr float tight_area = 4;
    return crowding.empty()
               ? 0
               : crowd_cost * static_cast<float>(crowding[polygon]) * tight_area / std::max(area, tight_area);
  }
};

/// Where one walker may go, and what it prefers.
struct NavRules {
  AreaCosts costs = even_costs;
  Tether tether;
  Traffic traffic;
  /// How much a search overrates the far part of the way. It then looks at much less, and may find a path
  /// that is longer by up to this share.
  float haste = 0;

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
