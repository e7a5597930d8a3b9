#pragma once

#include <array>
#include <vector>

#include "core/bake/tile_voxels.h"

namespace skulk {

/// The top of each span of a heightfield, in one array. It does the work of Recast's ledge and height
/// filters, its compaction and its erosion, in a third of their time: they follow a linked list for every
/// neighbour.
class FloorCells {
 public:
  FloorCells(const TileGrid& grid, rcHeightfield& solid);

  /// Makes ledges and what has no headroom unwalkable, in the heightfield too.
  void drop_ledges();
  /// Of those that are walkable.
  [[nodiscard]] std::ptrdiff_t count() const { return count_; }
  /// The most walkable floors that lie above one another.
  [[nodiscard]] int most_floors() const;

  /// Null if there is no memory for it.
  RecastPtr<rcCompactHeightfield> compact();
  /// Makes what lies within the agent's radius of an edge unwalkable. `open` is from `compact`.
  void erode(rcCompactHeightfield& open) const;

 private:
  struct Floor {
    int bottom = 0;
    int ceiling = 0;
    rcSpan* span = nullptr;  ///< Null for the void under a column.
    unsigned char area = RC_NULL_AREA;
  };

  [[nodiscard]] std::span<const Floor> column(int cell) const {
    return {floors_.data() + starts_[cell], floors_.data() + starts_[cell + 1]};
  }
  [[nodiscard]] bool is_ledge(int cell, const Floor& floor) const;
  void connect(rcCompactHeightfield& open);

  const TileGrid& grid_;
  const rcHeightfield& solid_;
  int headroom_;
  int climb_;
  std::array<int, 4> offsets_;  ///< To the next cell in each of Recast's directions.
  std::vector<Floor> floors_;
  std::ptrdiff_t count_ = 0;
  std::vector<std::uint32_t> starts_;  ///< For each cell, and one more.
  /// By compact span and direction. One more row follows, which stands for no neighbour.
  std::vector<std::array<std::uint32_t, 4>> neighbours_;
};

}  // namespace skulk
