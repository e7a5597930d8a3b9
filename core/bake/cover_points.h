#pragma once

#include "core/bake/baked_ground.h"

// Generated cover: places along the navmesh's edges where a solid shields the profile's body.
namespace skulk {

using TileCover = std::vector<CoverPoint>;

/// What makes a place cover. Heights are above the ground, and all are in metres.
struct CoverRules {
  explicit CoverRules(const BakeSettings& settings)
      : radius(settings.agent_radius),
        reach(settings.agent_radius + 2 * settings.cell_size + 0.3F),
        crouched(settings.cover_height),
        standing(std::max(0.75F * settings.agent_height, settings.cover_height)) {}

  float radius;
  float reach;     ///< The wall is no further from the point.
  float crouched;  ///< It blocks at this height and at half of it, as wide as the body.
  float standing;  ///< High cover blocks at this height too. Low cover is open there.
  /// How far beyond the wall's face the view over it or past it must be open.
  static constexpr float outlook = 1;
  /// How far a peeking head clears the wall's end, at the least.
  static constexpr float peek_margin = 0.25F;
};

/// A hash of everything that a tile's cover depends on.
std::uint64_t cover_key(const BakedGround& ground, std::size_t tile);

/// Low cover about every 1.4 m, and high cover only where there is a side to peek from.
TileCover find_cover(const BakedGround& ground, std::size_t tile);

/// The placed points, and those of `generated` that are neither vetoed nor in their way.
std::vector<CoverPoint> choose_cover(const BakeInput& input, std::span<const CoverPoint> generated);

}  // namespace skulk
