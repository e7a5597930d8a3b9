#pragma once

#include "core/assets/project.h"
#include "core/schema/route_mode.h"
#include "runtime/navigation/nav_query.h"

namespace skulk {

/// The way from one point of a route to the next.
struct Leg {
  std::size_t from = 0;  ///< Among the route's points.
  std::size_t to = 0;
  std::vector<Vec3> line;  ///< The path over the ground, or a straight line if there is none.
  float length = 0;
  bool reachable = true;
};

/// Without a navmesh to ask, every leg is straight and counts as reachable.
std::vector<Leg> legs_between(std::span<const Vec3> points, RouteMode mode, NavQuery* navigation);
std::vector<Leg> legs_of(const Project& project, Handle route, NavQuery* navigation);

/// The point that lies a share of the way along a line.
Vec3 point_along(std::span<const Vec3> line, float share);

}  // namespace skulk
