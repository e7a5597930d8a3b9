#pragma once

#include <optional>
#include <span>

#include "runtime/systems/physics/terrain.h"

namespace skulk {

// What the solids in front of a lit wall cast on it.

/// A wall with a lamp that shines on it.
struct LitWall {
  Vec3 from{};  ///< The ends of its foot.
  Vec3 to{};
  float height = 0;
  Vec3 lamp{};
};

/// Where a point's shadow falls, if that is on the wall and the point lies between it and the lamp.
std::optional<Vec3> shadow_of(const LitWall& wall, Vec3 point);
/// The shadow of a triangle: a convex face on the wall, or nothing.
std::vector<Vec3> shadow_of(const LitWall& wall, const Triangle& corners);
/// Out of the side that the lamp is on.
Vec3 normal_of(const LitWall& wall);
/// The faces that may come between the lamp and the wall.
std::vector<Face> casters_of(const LitWall& wall, const Terrain& terrain);

/// The top edge of a shadow.
struct ShadowEdge {
  float height = 0;  ///< That feet must have for their shadow to stand on it.
  Vec3 caster{};     ///< The point whose shadow it is.
  Index piece = no_index;
};

/// Those above and below the shadow of a place, from the lowest up.
std::vector<ShadowEdge> shadow_edges(const LitWall& wall, std::span<const Face> casters, Vec3 place);
/// The point that has the same shadow as `caster`, and is as far from the wall as `place`.
Vec3 in_line_with(const LitWall& wall, Vec3 caster, Vec3 place);

}  // namespace skulk
