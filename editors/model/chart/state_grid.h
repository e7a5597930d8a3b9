#pragma once

#include <span>
#include <vector>

#include "editors/model/base/rect.h"

namespace skulk {

/// A link between two sibling states, by index: transitions join them, or states within them.
struct Tie {
  std::size_t from = 0;
  std::size_t to = 0;
  float label_width = 0;
};

/// Arranges boxes on a grid, with linked ones near each other and room between them for lines and labels.
/// `first` goes at the top left. Returns each box's corner.
std::vector<Vec2> arrange_on_grid(std::span<const Vec2> sizes, std::span<const Tie> ties, std::size_t first);

}  // namespace skulk
