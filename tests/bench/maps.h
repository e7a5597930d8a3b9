#pragma once

#include <array>
#include <set>
#include <string_view>
#include <vector>

#include "core/bake/baker.h"
#include "core/base/random.h"

namespace skulk {

/// Ground of four kinds, on each of which a search goes wrong in its own way.
enum class Map : std::uint8_t { town, maze, cave, tower };
inline constexpr std::array<std::string_view, 4> map_names{"town", "maze", "cave", "tower"};

/// - The maze is 240 m across, with corridors of 4 m and a few loops.
/// - The cave is 500 m across, with chambers joined by winding tunnels.
/// - The tower has 30 storeys of rooms, and its ramps change sides at each.
std::vector<Solid> solids_of(Map map);

/// Houses of 8 m on a grid, as the objects of a level, with about 50 m² for each of a number of agents.
class GridTown {
 public:
  explicit GridTown(int agents);

  /// Objects of a kind in the streets, each on a spot of its own, and none within 4 m of the middle.
  std::string scatter(int count, std::string_view tag, std::string_view attributes);

  int side = 0;  ///< In metres.
  std::string houses;

 private:
  Random random_;
  std::set<std::pair<int, int>> taken_;
};

}  // namespace skulk
