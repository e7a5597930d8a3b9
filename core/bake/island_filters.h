#pragma once

#include "core/bake/baked_ground.h"

// The reasons for leaving an island out of a navmesh.
namespace skulk {

/// A link, or a ride on a lift, in one direction.
struct Crossing {
  PatchId from = 0;
  PatchId to = 0;
};

/// Those that lie inside solids.
void drop_buried_islands(BakedGround& ground);

/// Those of less than `least_area` m², unless one of `links` starts or ends there.
void drop_small_islands(BakedGround& ground, float least_area, std::span<const Crossing> links);

/// Those that cannot be reached from any seed. A seed that is off the navmesh does not count, and without a
/// seed nothing is left out.
void drop_unreached_islands(BakedGround& ground, std::span<const Vec3> seeds,
                            std::span<const Crossing> links);

}  // namespace skulk
