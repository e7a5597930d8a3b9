#pragma once

#include <span>
#include <vector>

#include "editors/model/base/rect.h"

namespace skulk {

/// Transitions between two siblings, or states within them.
struct Tie {
  std::size_t from = 0;
  std::size_t to = 0;
  float label_width = 0;
};

/// Puts boxes on a grid, with tied ones near each other and room between them for lines and labels. `first`
/// goes to the top left. Gives each one's corner.
std::vector<Vec2> arrange_on_grid(std::span<const Vec2> sizes, std::span<const Tie> ties, std::size_t first);

}  // namespace skulk
