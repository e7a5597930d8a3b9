#pragma once

#include <optional>
#include <span>

#include "runtime/systems/physics/terrain.h"

namespace skulk {

// The geometry of the shadows that solids cast on a lit wall.

/// A wall with a lamp that shines on it.
struct LitWall {
  Vec3 from{};  ///< `from` and `to` are the ends of the wall's bottom edge.
  Vec3 to{};
  float height = 0;
  Vec3 lamp{};
};

/// Where a point's shadow falls. Empty if it misses the wall, or the point is not between wall and lamp.
std::optional<Vec3> shadow_of(const LitWall& wall, Vec3 point);
/// The shadow of a triangle: a convex face on the wall, or nothing.
std::vector<Vec3> shadow_of(const LitWall& wall, const Triangle& corners);
/// The wall's normal, on the lamp's side.
Vec3 normal_of(const LitWall& wall);
/// The faces that may come between the lamp and the wall.
std::vector<Face> casters_of(const LitWall& wall, const Terrain& terrain);

/// The top edge of a shadow.
struct ShadowEdge {
  float height = 0;  ///< The height at which a body's feet cast their shadow on this edge.
  Vec3 caster{};     ///< The point that casts the edge.
  Index piece = no_index;
};

/// The shadow edges in the column of wall where the shadow of `place` falls, lowest first.
std::vector<ShadowEdge> shadow_edges(const LitWall& wall, std::span<const Face> casters, Vec3 place);
/// The point that has the same shadow as `caster`, and is as far from the wall as `place`.
Vec3 in_line_with(const LitWall& wall, Vec3 caster, Vec3 place);

}  // namespace skulk
