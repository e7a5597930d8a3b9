#include "core/bake/recast_limits.h"

#include <algorithm>

namespace skulk {
namespace {

/// The unbroken runs of walkable cells of one area in a row, over all floors.
int runs_in_row(const rcCompactHeightfield& field, int z, int border) {
  constexpr int west = 0;
  const rcCompactCell* row = &field.cells[z * field.width];
  int runs = 0;
  for (int x = border; x < field.width - border; ++x) {
    const unsigned first = row[x].index;
    for (unsigned i = first; i < first + row[x].count; ++i) {
      if (field.areas[i] == RC_NULL_AREA) continue;
      const int floor = rcGetCon(field.spans[i], west);
      if (x == border || floor == RC_NOT_CONNECTED || field.areas[row[x - 1].index + floor] != field.areas[i])
        ++runs;
    }
  }
  return runs;
}

}  // namespace

bool fits_layer_regions(const rcCompactHeightfield& field, int border) {
  // Recast numbers a row's runs from 1, in a buffer as long as the tile is wide. Each run can start a region,
  // and regions are numbered in 15 bits, after the four of the border.
  int last_region = 4;
  for (int z = border; z < field.height - border; ++z) {
    const int runs = runs_in_row(field, z, border);
    if (runs >= field.width) return false;
    last_region += runs;
  }
  return last_region + 1 < RC_BORDER_REG;
}

}  // namespace skulk
