#pragma once

#include <span>
#include <vector>

#include "core/base/math.h"
#include "runtime/data/base/units.h"

namespace skulk {

/// Which points count at a place, and how much. The heaviest is first, and they add up to one.
struct BlendWeights {
  struct Share {
    Index point = 0;
    float weight = 0;
  };
  std::array<Share, 3> shares{};
  std::size_t count = 0;

  [[nodiscard]] const Share* begin() const { return shares.data(); }
  [[nodiscard]] const Share* end() const { return shares.data() + count; }
  [[nodiscard]] float of(Index point) const;
};

/// Points on a line or in a plane, joined up so that any place is a mix of three at most.
struct BlendSpace {
  std::vector<Vec2> points;
  Vec2 extent{1};  ///< Distances are shares of this, since the axes may have different units.
  std::vector<std::array<Index, 2>> edges;
  std::vector<std::array<Index, 3>> triangles;
  SKULK_FIELDS(points, extent, edges, triangles)

  /// Takes the shortest edges that do not cross. Of points in one place, the first counts.
  static BlendSpace over(std::vector<Vec2> points);

  /// A place outside counts as the nearest place inside. There must be a point.
  [[nodiscard]] BlendWeights weights_at(Vec2 place) const;
};

}  // namespace skulk
