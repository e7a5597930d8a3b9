#pragma once

#include <map>

#include "core/bake/tile_baker.h"

namespace skulk {

/// Most tiles of a large level hold nothing but level floors that cover them from side to side. All those
/// with the same floors bake alike, so this bakes one and moves it about.
class OpenTiles {
 public:
  explicit OpenTiles(const TiledLevel& level) : level_(level) {}

  /// Nothing if the tile holds anything else.
  std::optional<Result<TilePolygons>> bake(const TiledLevel::Tile& tile);

 private:
  /// Each face's height, and whether it looks up. Sorted.
  using Floors = std::vector<std::pair<float, bool>>;

  [[nodiscard]] std::optional<Floors> floors_of(const TiledLevel::Tile& tile) const;
  [[nodiscard]] Result<TilePolygons> bake_at_origin(const Floors& floors) const;

  const TiledLevel& level_;
  std::map<Floors, Result<TilePolygons>> known_;
};

}  // namespace skulk
