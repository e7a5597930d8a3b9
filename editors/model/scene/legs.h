#pragma once

#include "core/base/polygon.h"
#include "core/base/spline.h"
#include "editors/model/scene/level_scene.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// The way from one point of a line to the next.
struct Leg {
  std::vector<Vec3> line;
  float length = 0;
  bool is_clear = true;  ///< False if no path leads there, or a wall is in the way.
};

Leg straight_leg(Vec3 from, Vec3 to);
/// The path over the ground, or a straight line if there is none. Without a navmesh to ask, it counts as
/// clear.
Leg walked_leg(Vec3 from, Vec3 to, NavQuery* navigation, const NavRules& rules);
Leg jumped_leg(Vec3 from, Vec3 to);
/// A leg that is straight when seen from above, and follows the floors below `ceiling`.
Leg draped_leg(Vec3 from, Vec3 to, const LevelScene& scene, float ceiling);
std::vector<Leg> rail_legs(const Spline& spline, const LevelScene& scene);

/// The parts of the level's floors that lie inside a prism.
std::vector<Triangle> floors_within(const Prism& prism, const LevelScene& scene);

float length_of(std::span<const Vec3> line);
/// The point that lies a share of the way along a line.
Vec3 point_along(std::span<const Vec3> line, float share);

}  // namespace skulk
