#pragma once

#include <map>

#include "core/bake/tile_baker.h"

namespace skulk {

/// Fast path for tiles that hold only flat floors covering the whole tile, as most of a large level's do.
/// Bakes each distinct set of floors once, and translates the result.
class OpenTiles {
 public:
  explicit OpenTiles(const TiledLevel& level) : level_(level) {}

  /// Returns nullopt if the tile holds anything but such floors, and so needs a full bake.
  std::optional<Result<TilePolygons>> bake(const TiledLevel::Tile& tile);

 private:
  /// Each face's height, and whether it faces up. Sorted.
  using Floors = std::vector<std::pair<float, bool>>;

  [[nodiscard]] std::optional<Floors> floors_of(const TiledLevel::Tile& tile) const;
  [[nodiscard]] Result<TilePolygons> bake_at_origin(const Floors& floors) const;

  const TiledLevel& level_;
  std::map<Floors, Result<TilePolygons>> known_;
};

}  // namespace skulk
