#pragma once

#include <recastnavigation/Recast.h>

namespace skulk {

/// rcBuildLayerRegions for each storey on its own. On a whole tower, its time grows with the cube of the
/// floors.
bool build_regions_by_storey(rcContext& context, rcCompactHeightfield& open, int border,
                             int min_region_cells);

}  // namespace skulk
