#pragma once

#include <span>

#include "core/bake/bake_settings.h"
#include "core/base/nav_data.h"

namespace skulk {

using Triangle = std::array<Vec3, 3>;

/// How the world is cut into tiles. It is anchored at the origin, so an edit never shifts other tiles.
struct TileGrid {
  BakeSettings settings;
  int cells = 0;  ///< Along a tile's side.

  [[nodiscard]] float tile_size() const { return static_cast<float>(cells) * settings.cell_size; }
  [[nodiscard]] int radius_cells() const;
  /// Geometry this far outside a tile still shapes it.
  [[nodiscard]] int border_cells() const { return radius_cells() + 3; }
};

/// Runs Recast on the triangles that touch one tile and its border. A tile with nothing walkable has no
/// bytes.
Result<NavTile> bake_tile(const TileGrid& grid, glm::ivec2 tile, std::span<const Triangle> triangles);

}  // namespace skulk
