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
  std::vector<Link> links;  ///< In the order of NavMesh::links.
  SKULK_FIELDS(hash, links)

  /// One for each navmesh.
  static std::vector<GroundOutline> of(const LoadedLevel& loaded_level);
};

/// The animation with each clip cut down to one pose. Saved playback state suits any animation with an equal
/// outline.
AnimationDef outline_of(const AnimationDef& animation);

/// A stripped-down copy of the level, stored in every save. It names everything that a state refers to, and
/// its brains can still run, so that nodes and states removed by a patch are halted and exited as usual.
struct LevelOutline {
  Definitions definitions;  ///< Without solids, navmesh tiles or the poses of clips.
  std::vector<GroundOutline> ground;
  SKULK_FIELDS(definitions, ground)

  static LevelOutline of(const LoadedLevel& loaded_level);
};

}  // namespace skulk
