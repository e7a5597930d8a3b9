#include "core/bake/storey_regions.h"

#include <algorithm>
#include <map>
#include <vector>

#include "core/base/disjoint_sets.h"

namespace skulk {
namespace {

struct Place {
  std::uint32_t span = 0;
  int cell = 0;
};

int cell_beside(const rcCompactHeightfield& open, int cell, int side) {
  return cell + rcGetDirOffsetX(side) + rcGetDirOffsetY(side) * open.width;
}

/// Spans that are joined are on one storey, which is named by the lowest of them.
std::map<int, std::vector<Place>> storeys_of(const rcCompactHeightfield& open) {
  std::vector<Place> places;
  DisjointSets sets(static_cast<std::size_t>(open.spanCount));
  for (int cell = 0; cell < open.width * open.height; ++cell) {
    for (unsigned floor = 0; floor < open.cells[cell].count; ++floor) {
      const std::uint32_t span = places.emplace_back(open.cells[cell].index + floor, cell).span;
      for (int side = 0; side < 4; ++side) {
        if (const int next = rcGetCon(open.spans[span], side); next != RC_NOT_CONNECTED)
          sets.join(span, open.cells[cell_beside(open, cell, side)].index + next);
      }
    }
  }
  std::vector<int> lowest(places.size(), RC_SPAN_MAX_HEIGHT);
  for (const Place& place : places)
    lowest[sets.leader_of(place.span)] =
        std::min<int>(lowest[sets.leader_of(place.span)], open.spans[place.span].y);
  std::map<int, std::vector<Place>> storeys;
  for (const Place& place : places)
    storeys[lowest[sets.leader_of(place.span)] / open.walkableHeight].push_back(place);
  return storeys;
}

}  // namespace

bool build_regions_by_storey(rcContext& context, rcCompactHeightfield& open, int border,
                             int min_region_cells) {
  std::vector<rcCompactCell> cells;
  std::vector<rcCompactSpan> spans;
  std::vector<unsigned char> areas;
  std::vector<int> floors(
      static_cast<std::size_t>(open.spanCount));  ///< Each span's number in its storey's cell.
  open.borderSize = border;
  open.maxRegions = 0;
  for (const auto& [height, places] : storeys_of(open)) {
    cells.assign(static_cast<std::size_t>(open.width) * open.height, {});
    spans.clear();
    areas.clear();
    for (const auto [span, cell] : places) {
      if (cells[cell].count == 0) cells[cell].index = spans.size();
      floors[span] = static_cast<int>(cells[cell].count++);
      spans.push_back(open.spans[span]);
      areas.push_back(open.areas[span]);
    }
    for (std::size_t at = 0; at < places.size(); ++at) {
      for (int side = 0; side < 4; ++side) {
        if (const int next = rcGetCon(spans[at], side); next != RC_NOT_CONNECTED)
          rcSetCon(spans[at], side,
                   floors[open.cells[cell_beside(open, places[at].cell, side)].index + next]);
      }
    }

    rcCompactHeightfield storey = open;
    std::tie(storey.cells, storey.spans, storey.areas) = std::tuple(cells.data(), spans.data(), areas.data());
    storey.spanCount = static_cast<int>(spans.size());
    const bool has_regions = rcBuildLayerRegions(&context, storey, border, min_region_cells);
    // Its destructor would free them.
    std::tie(storey.cells, storey.spans, storey.areas, storey.dist) =
        std::tuple(nullptr, nullptr, nullptr, nullptr);
    if (!has_regions) return false;

    for (std::size_t at = 0; at < places.size(); ++at) {
      const std::uint16_t region = spans[at].reg;
      open.spans[places[at].span].reg =
          region == 0 || (region & RC_BORDER_REG) != 0 ? region : region + open.maxRegions;
    }
    open.maxRegions += storey.maxRegions;
  }
  return true;
}

}  // namespace skulk
