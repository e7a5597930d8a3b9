#pragma once

#include "core/bake/baker.h"

namespace skulk {

enum class Partition : std::uint8_t {
  watershed,  ///< RecastDemo's default.
  layers,     ///< Its quicker choice, which Skulk uses where it can.
};

/// The peer: Recast's usual stages for each of Skulk's tiles, through to Detour's data. Gives the polygons.
int bake_with_plain_recast(const BakeInput& input, const BakeSettings& settings, Partition partition,
                           ParallelFor& threads);

}  // namespace skulk
