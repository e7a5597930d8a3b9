#include "core/bake/floor_cells.h"

#include <algorithm>

#include <recastnavigation/RecastAlloc.h>

namespace skulk {
namespace {

constexpr int sky = 0xFFFF;

template <class Item>
Item* zeroed(std::size_t count) {
  auto* items = static_cast<Item*>(rcAlloc(sizeof(Item) * std::max<std::size_t>(count, 1), RC_ALLOC_PERM));
  if (items != nullptr) std::fill_n(items, count, Item{});
  return items;
}

}  // namespace

FloorCells::FloorCells(const TileGrid& grid, rcHeightfield& solid)
    : grid_(grid),
      solid_(solid),
      headroom_(grid.headroom_cells()),
      climb_(grid.climb_cells()),
      offsets_{-1, solid.width, 1, -solid.width} {
  const auto cells = static_cast<std::size_t>(solid.width) * solid.height;
  floors_.reserve(2 * cells);
  starts_.resize(cells + 1);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const auto ceiling_under = [](const rcSpan* span) {
      return span == nullptr ? sky : static_cast<int>(span->smin);
    };
    // A drop into the void makes a ledge, if there is room for one.
    if (ceiling_under(solid.spans[cell]) >= headroom_)
      floors_.push_back({-sky, ceiling_under(solid.spans[cell])});
    for (rcSpan* span = solid.spans[cell]; span != nullptr; span = span->next)
      floors_.push_back({static_cast<int>(span->smax), ceiling_under(span->next), span,
                         static_cast<unsigned char>(span->area)});
    starts_[cell + 1] = static_cast<std::uint32_t>(floors_.size());
  }
}

bool FloorCells::is_ledge(int cell, const Floor& floor) const {
  int lowest = floor.bottom;
  int highest = floor.bottom;
  int sides_within_a_step = 0;
  for (const int offset : offsets_) {
    for (const Floor& beside : column(cell + offset)) {
      if (beside.bottom > floor.bottom + climb_) break;
      const bool is_within_a_step = beside.bottom >= floor.bottom - climb_;
      if (std::min(floor.ceiling, beside.ceiling) - std::max(floor.bottom, beside.bottom) < headroom_)
        continue;
      if (!is_within_a_step) return true;
      ++sides_within_a_step;
      lowest = std::min(lowest, beside.bottom);
      highest = std::max(highest, beside.bottom);
    }
  }
  // Neighbours that differ by more than a step make it too steep. On stairs, rounding alone can add a cell.
  return highest - lowest > climb_ + (sides_within_a_step >= 4 ? 1 : 0);
}

void FloorCells::drop_ledges() {
  for (int z = 0; z < solid_.height; ++z) {
    for (int x = 0; x < solid_.width; ++x) {
      const int cell = z * solid_.width + x;
      const bool is_at_rim = std::min(x, z) == 0 || x + 1 == solid_.width || z + 1 == solid_.height;
      for (std::uint32_t at = starts_[cell]; at < starts_[cell + 1]; ++at) {
        Floor& floor = floors_[at];
        if (floor.area != RC_NULL_AREA &&
            (is_at_rim || floor.ceiling - floor.bottom < headroom_ || is_ledge(cell, floor)))
          floor.span->area = floor.area = RC_NULL_AREA;
        count_ += floor.area != RC_NULL_AREA ? 1 : 0;
      }
    }
  }
}

int FloorCells::most_floors() const {
  std::ptrdiff_t most = 0;
  for (int cell = 0; cell < solid_.width * solid_.height; ++cell) {
    if (std::ssize(column(cell)) > most)
      most = std::max(
          most, std::ssize(column(cell)) - std::ranges::count(column(cell), RC_NULL_AREA, &Floor::area));
  }
  return static_cast<int>(most);
}

RecastPtr<rcCompactHeightfield> FloorCells::compact() {
  RecastPtr<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const auto spans = static_cast<std::size_t>(count_);
  open->width = solid_.width;
  open->height = solid_.height;
  open->spanCount = static_cast<int>(spans);
  open->walkableHeight = headroom_;
  open->walkableClimb = climb_;
  rcVcopy(open->bmin, solid_.bmin);
  rcVcopy(open->bmax, solid_.bmax);
  open->bmax[1] += static_cast<float>(headroom_) * solid_.ch;
  open->cs = solid_.cs;
  open->ch = solid_.ch;
  open->cells = zeroed<rcCompactCell>(starts_.size() - 1);
  open->spans = zeroed<rcCompactSpan>(spans);
  open->areas = zeroed<unsigned char>(spans);
  if (open->cells == nullptr || open->spans == nullptr || open->areas == nullptr) return {nullptr, nullptr};
  unsigned count = 0;
  for (int cell = 0; cell < solid_.width * solid_.height; ++cell) {
    const unsigned first = count;
    for (const Floor& floor : column(cell)) {
      if (floor.area == RC_NULL_AREA) continue;
      open->spans[count] = {.y = static_cast<std::uint16_t>(floor.bottom),
                            .h = static_cast<std::uint8_t>(std::min(floor.ceiling - floor.bottom, 0xFF))};
      open->areas[count++] = floor.area;
    }
    open->cells[cell] = {first, count - first};
  }
  connect(*open);
  return open;
}

void FloorCells::connect(rcCompactHeightfield& open) {
  const auto none = static_cast<std::uint32_t>(open.spanCount);
  neighbours_.assign(none + 1, {none, none, none, none});
  // The rim has no spans, so all others have a cell on each side.
  for (int cell = 0; cell < open.width * open.height; ++cell) {
    const rcCompactCell own = open.cells[cell];
    for (unsigned at = own.index; at < unsigned{own.index} + own.count; ++at) {
      const int bottom = open.spans[at].y;
      const int ceiling = bottom + open.spans[at].h;
      unsigned connections = 0;
      for (unsigned side = 0; side < offsets_.size(); ++side) {
        const rcCompactCell next = open.cells[cell + offsets_[side]];
        unsigned floor = 0;
        const auto meets = [&](const rcCompactSpan& beside) {
          return std::abs(beside.y - bottom) <= climb_ &&
                 std::min<int>(ceiling, beside.y + beside.h) - std::max<int>(bottom, beside.y) >= headroom_;
        };
        while (floor < next.count && !meets(open.spans[next.index + floor])) ++floor;
        if (floor < next.count) neighbours_[at][side] = next.index + floor;
        connections |= (floor < next.count ? floor : RC_NOT_CONNECTED) << (6 * side);
      }
      open.spans[at].con = connections;
    }
  }
}

void FloorCells::erode(rcCompactHeightfield& open) const {
  // A chamfer distance, in which a cell is 2 across and 3 from corner to corner. Spans are in order of rows.
  const std::size_t none = neighbours_.size() - 1;
  const int far = 2 * grid_.radius_cells();
  std::vector<std::uint8_t> is_walkable(open.areas, open.areas + none);
  is_walkable.push_back(RC_NULL_AREA);
  std::vector<int> distances(none + 1, far);
  const auto relax = [&](std::size_t at, unsigned along, unsigned across) {
    const std::uint32_t first = neighbours_[at][along];
    const std::uint32_t second = neighbours_[at][across];
    distances[at] = glm::min(
        glm::min(distances[at], glm::min(distances[first], distances[second]) + 2),
        glm::min(distances[neighbours_[first][across]], distances[neighbours_[second][(along + 2) % 4]]) + 3);
  };
  for (std::size_t at = 0; at < none; ++at) {
    const auto [west, north, east, south] = neighbours_[at];
    if (glm::min(glm::min(is_walkable[west], is_walkable[north]),
                 glm::min(glm::min(is_walkable[east], is_walkable[south]), is_walkable[at])) == 0)
      distances[at] = 0;
  }
  for (std::size_t at = 0; at < none; ++at) relax(at, 0, 3);
  for (std::size_t at = none; at-- > 0;) {
    relax(at, 2, 1);
    if (distances[at] < far) open.areas[at] = RC_NULL_AREA;
  }
}

}  // namespace skulk
