#pragma once

#include <recastnavigation/Recast.h>

// Capacities of Recast that it does not check itself, or reports only in its log.
namespace skulk {

/// The walkable surfaces above one cell that Recast can join to their neighbours.
inline constexpr int max_floors = RC_NOT_CONNECTED;
/// The walkable cells of a tile, over all floors, that the 24 bits of `rcCompactCell::index` can number.
inline constexpr int max_tile_spans = 1 << 24;

/// The most walkable surfaces above any one cell.
int most_floors(const rcHeightfield& field);

/// Whether rcBuildLayerRegions can take the tile without writing past its buffers.
bool fits_layer_regions(const rcCompactHeightfield& field, int border);

}  // namespace skulk
