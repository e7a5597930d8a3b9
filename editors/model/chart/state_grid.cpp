#include "editors/model/chart/state_grid.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace skulk {

namespace {

using Neighbours = std::vector<std::vector<std::size_t>>;

std::vector<std::size_t> breadth_first(const Neighbours& neighbours, std::size_t first) {
  std::vector<std::size_t> order;
  std::vector<bool> seen(neighbours.size());
  const auto visit = [&](std::size_t box) {
    if (!seen[box]) order.push_back(box);
    seen[box] = true;
  };
  visit(first);
  for (std::size_t next = 0, unseen = 0; next < neighbours.size(); ++next) {
    while (next == order.size()) visit(unseen++);
    for (const std::size_t other : neighbours[order[next]]) visit(other);
  }
  return order;
}

/// Swaps pairs of cells for as long as that shortens the ties.
void shorten_ties(std::vector<glm::ivec2>& cells, const Neighbours& neighbours, std::size_t fixed) {
  constexpr std::size_t most_boxes = 150;
  const auto cost = [&](std::size_t box) {
    int sum = 0;
    for (const std::size_t other : box < neighbours.size() ? neighbours[box] : std::vector<std::size_t>()) {
      const glm::ivec2 apart = glm::abs(cells[box] - cells[other]);
      // A line straight through another state has to go round it.
      sum += 2 * (apart.x + apart.y) + (std::max(apart.x, apart.y) > 1 ? 2 : 0);
    }
    return sum;
  };
  bool improved = cells.size() <= most_boxes;
  for (int round = 0; round < 8 && std::exchange(improved, false); ++round) {
    for (std::size_t a = 0; a < neighbours.size(); ++a) {
      for (std::size_t b = a + 1; b < cells.size() && a != fixed; ++b) {
        const int before = cost(a) + cost(b);
        std::swap(cells[a], cells[b]);
        if (b != fixed && cost(a) + cost(b) < before) {
          improved = true;
        } else {
          std::swap(cells[a], cells[b]);
        }
      }
    }
  }
}

}  // namespace

std::vector<Vec2> arrange_on_grid(std::span<const Vec2> sizes, std::span<const Tie> ties, std::size_t first) {
  Neighbours neighbours(sizes.size());
  Vec2 gap(36, 24);
  for (const Tie& tie : ties) {
    gap = glm::max(gap, Vec2(std::clamp(tie.label_width + 44, 84.0F, 210.0F), 78));
    if (tie.from == tie.to) continue;
    neighbours[tie.from].push_back(tie.to);
    neighbours[tie.to].push_back(tie.from);
  }
  const Vec2 total =
      std::accumulate(sizes.begin(), sizes.end(), Vec2(0)) + gap * static_cast<float>(sizes.size());
  const auto count = static_cast<int>(sizes.size());
  constexpr float wanted_aspect = 1.7F;
  const int columns = std::clamp(
      static_cast<int>(
          std::lround(std::sqrt(static_cast<float>(count) * wanted_aspect * total.y / total.x) + 0.3F)),
      1, count);
  const int rows = (count + columns - 1) / columns;
  // The cells that are left over follow those of the boxes.
  std::vector<glm::ivec2> cells(static_cast<std::size_t>(columns * rows));
  const std::vector<std::size_t> order = breadth_first(neighbours, first);
  for (int place = 0; place < columns * rows; ++place)
    cells[place < count ? order[place] : place] = {place % columns, place / columns};
  shorten_ties(cells, neighbours, first);

  std::array<std::vector<float>, 2> extents{std::vector<float>(columns), std::vector<float>(rows)};
  std::vector<Vec2> corners(sizes.size());
  for (const int axis : {0, 1}) {
    std::vector<float>& extent = extents.at(axis);
    for (std::size_t box = 0; box < sizes.size(); ++box)
      extent[cells[box][axis]] = std::max(extent[cells[box][axis]], sizes[box][axis] + gap[axis]);
    std::vector<float> starts(extent.size());
    std::exclusive_scan(extent.begin(), extent.end(), starts.begin(), 0.0F);
    for (std::size_t box = 0; box < sizes.size(); ++box)
      corners[box][axis] = starts[cells[box][axis]] +
                           std::round((extent[cells[box][axis]] - gap[axis] - sizes[box][axis]) / 2);
  }
  return corners;
}

}  // namespace skulk
