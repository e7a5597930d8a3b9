#pragma once

#include "runtime/systems/level/loaded_level.h"

namespace skulk {

/// What a migration needs to know of a navmesh that is no longer there.
struct GroundOutline {
  struct Link {
    Vec3 from{};
    Vec3 to{};
    SKULK_FIELDS(from, to)
  };

  std::uint64_t hash = 0;
  std::vector<Link> links;  ///< As NavMesh::links has them.
  SKULK_FIELDS(hash, links)

  /// One for each navmesh.
  static std::vector<GroundOutline> of(const LoadedLevel& loaded_level);
};

/// Each clip is one pose. Two animations with equal outlines give the same meaning to a state.
AnimationDef outline_of(const AnimationDef& animation);

/// A level without its bulk, which every save carries. It names all that a state refers to, and its brains
/// can still run, so that what a patch removes is halted and left as usual.
struct LevelOutline {
  Definitions definitions;  ///< Without solids, navmesh tiles or the poses of clips.
  std::vector<GroundOutline> ground;
  SKULK_FIELDS(definitions, ground)

  static LevelOutline of(const LoadedLevel& loaded_level);
};

}  // namespace skulk
