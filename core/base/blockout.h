#pragma once

#include <span>

#include "core/base/mesh.h"

namespace skulk {

// Closed meshes for blocking out a level. The unit ones fill a cube of one metre, centred on the origin.

/// Rises towards +Z.
Mesh unit_ramp();
/// Rises towards +Z.
Mesh unit_stairs(int steps);
Mesh unit_cylinder(int sides);
Mesh unit_ball(int sides, int bands);

/// A prism over an outline, from height zero. Empty if the outline has no area.
Mesh extruded(std::span<const Vec2> outline, float height);

struct Opening {
  Vec3 position{};  ///< The opening is cut into the wall segment nearest to this point.
  float width = 0;
  float height = 0;
  float sill = 0;
};

struct WallPlan {
  std::vector<Vec3> points;  ///< The centre line of the wall's base.
  bool closed = false;
  float height = 0;
  float thickness = 0;
  std::vector<Opening> openings;

  [[nodiscard]] std::size_t stretches() const {
    return points.size() < 2 ? 0 : points.size() - (closed && points.size() > 2 ? 0 : 1);
  }
  [[nodiscard]] std::array<Vec3, 2> stretch(std::size_t index) const {
    return {points[index], points[(index + 1) % points.size()]};
  }
  /// The wall's nearest segment, and the fraction of the way along it. The wall must have a segment.
  [[nodiscard]] std::pair<std::size_t, float> locate(Vec3 position) const;
  /// The point on the wall's base line that is nearest to `position`, seen from above.
  [[nodiscard]] Vec3 foot_near(Vec3 position) const {
    const auto [index, share] = locate(position);
    return glm::mix(stretch(index)[0], stretch(index)[1], share);
  }
};

/// Builds a wall's mesh, with mitred corners.
Mesh wall_mesh(const WallPlan& plan);

}  // namespace skulk
