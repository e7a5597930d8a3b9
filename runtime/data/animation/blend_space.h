#pragma once

#include <span>
#include <vector>

#include "core/base/math.h"
#include "runtime/data/base/units.h"

namespace skulk {

/// The weights of up to three blend space points. The heaviest is first, and they add up to one.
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

/// A 1D or 2D blend space, triangulated so that any position blends at most three points.
struct BlendSpace {
  std::vector<Vec2> points;
  Vec2 extent{1};  ///< Each axis's size. Distances are divided by it, since the axes' units may differ.
  std::vector<std::array<Index, 2>> edges;
  std::vector<std::array<Index, 3>> triangles;
  SKULK_FIELDS(points, extent, edges, triangles)

  /// Triangulates with the shortest edges that do not cross. Of coincident points, only the first is used.
  static BlendSpace over(std::vector<Vec2> points);

  /// A position outside the space is clamped to the nearest one inside. `points` must not be empty.
  [[nodiscard]] BlendWeights weights_at(Vec2 place) const;
};

}  // namespace skulk
