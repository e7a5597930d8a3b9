#pragma once

#include <recastnavigation/Recast.h>

// Capacities of Recast that it does not check itself, or reports only in its log.
namespace skulk {

/// The most stacked walkable surfaces in one cell that Recast can connect to their neighbours.
inline constexpr int max_floors = RC_NOT_CONNECTED;
/// The most walkable spans in one tile, since `rcCompactCell::index` has 24 bits.
inline constexpr int max_tile_spans = 1 << 24;

/// Whether rcBuildLayerRegions can take the tile without writing past its buffers.
bool fits_layer_regions(const rcCompactHeightfield& field, int border);

}  // namespace skulk
