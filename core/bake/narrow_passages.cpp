#include "core/bake/narrow_passages.h"

#include <glm/gtc/type_ptr.hpp>

namespace skulk {

namespace {

/// An eroded cell, and the distance to the nearest wall in each eighth of the compass.
struct ErodedCell {
  Vec3 middle{};
  unsigned span = 0;
  bool is_too_near_a_wall = false;
  std::array<float, 8> walls{infinity, infinity, infinity, infinity, infinity, infinity, infinity, infinity};

  void note_wall(Vec2 offset) {
    const std::size_t quarter = offset.y >= 0 ? (offset.x >= 0 ? 0 : 1) : (offset.x < 0 ? 2 : 3);
    const bool is_steep = std::abs(offset.y) > std::abs(offset.x);
    float& nearest = walls.at(2 * quarter + (is_steep == (quarter % 2 == 0) ? 1 : 0));
    nearest = std::min(nearest, glm::length(offset));
  }
  /// Of the way between two walls on roughly opposite sides.
  [[nodiscard]] float width() const {
    float least = infinity;
    for (std::size_t side = 0; side < walls.size(); ++side)
      least = std::min(least, walls.at(side) + std::min(walls.at((side + 3) % 8), walls.at((side + 4) % 8)));
    return least;
  }
};

/// Row by row. One that lies right beside a wall or a ledge is too near to it, unless the radius is under a
/// cell.
std::vector<ErodedCell> eroded_cells(const TileGrid& grid, std::span<const unsigned char> uneroded,
                                     const rcCompactHeightfield& field) {
  std::vector<ErodedCell> cells;
  for (int cell = 0; cell < field.width * field.height; ++cell) {
    for (unsigned span = field.cells[cell].index;
         span < unsigned{field.cells[cell].index} + field.cells[cell].count; ++span) {
      if (uneroded[span] == field.areas[span]) continue;
      bool is_inner = true;
      for (int side = 0; side < 4 && is_inner && grid.radius_cells() > 1; ++side) {
        const int floor = rcGetCon(field.spans[span], side);
        is_inner =
            floor != RC_NOT_CONNECTED &&
            uneroded[field.cells[cell + rcGetDirOffsetX(side) + rcGetDirOffsetY(side) * field.width].index +
                     floor] != RC_NULL_AREA;
      }
      const glm::ivec3 place(cell % field.width, field.spans[span].y, cell / field.width);
      if (is_inner)
        cells.push_back({glm::make_vec3(field.bmin) +
                             (Vec3(place) + Vec3(0.5F, 0, 0.5F)) * Vec3(field.cs, field.ch, field.cs),
                         span});
    }
  }
  return cells;
}

/// From a place to the nearest point of an outline.
Vec2 offset_to(const Slab& part, Vec2 place) {
  Vec2 nearest(infinity);
  for (std::size_t at = 0; at < part.count; ++at) {
    if (at > 0 && part.outline[at] == part.outline[at + 1 == part.count ? 0 : at + 1]) continue;
    const Vec2 from = part.outline[at] - place;
    const Vec2 to = part.outline[at + 1 == part.count ? 0 : at + 1] - place;
    const Vec2 point = glm::mix(from, to, closest_on_segment(Vec2(0), from, to));
    if (glm::dot(point, point) < glm::dot(nearest, nearest)) nearest = point;
  }
  return nearest;
}

/// Notes a triangle as a wall in each cell that has it within `reach`, between knee and head. All of the
/// cells are at one height, and in order of their rows.
void note_walls(const Triangle& corners, const BakeSettings& settings, float reach,
                std::span<ErodedCell> cells) {
  const Vec2 origin = on_ground(cells.front().middle);
  const float floor = cells.front().middle.y;
  const Slab part = slab_of(corners, floor + settings.agent_climb,
                            floor + settings.agent_height - settings.cell_height, origin);
  if (part.count == 0) return;
  Vec2 low(infinity);
  Vec2 high(-infinity);
  for (const Vec2 corner : std::span(part.outline).first(part.count))
    std::tie(low, high) =
        std::pair(glm::min(low, origin + corner - reach), glm::max(high, origin + corner + reach));
  for (auto cell =
           std::ranges::lower_bound(cells, low.y, {}, [](const ErodedCell& each) { return each.middle.z; });
       cell != cells.end() && cell->middle.z <= high.y; ++cell) {
    if (cell->middle.x < low.x || cell->middle.x > high.x || cell->is_too_near_a_wall) continue;
    const Vec2 offset = offset_to(part, on_ground(cell->middle) - origin);
    cell->is_too_near_a_wall = glm::length(offset) < settings.agent_radius - 1e-3F;
    cell->note_wall(offset);
  }
}

}  // namespace

bool reopen_narrow_passages(const TiledLevel& level, const TiledLevel::Tile& tile,
                            std::span<const unsigned char> uneroded, rcCompactHeightfield& field) {
  const BakeSettings& settings = level.grid.settings;
  // Anything wider stays open however it lies on the cells.
  const float widest = 2 * settings.agent_radius + 3.5F * settings.cell_size;
  const float reach = widest - settings.agent_radius;
  std::vector<ErodedCell> cells = eroded_cells(level.grid, uneroded, field);
  const auto height_of = [](const ErodedCell& cell) { return cell.middle.y; };
  std::ranges::stable_sort(cells, {}, height_of);
  for (const std::uint32_t index : tile.triangles) {
    const Triangle& corners = level.triangles[index];
    const auto [low, high] = bounds_of(corners);
    auto first =
        std::ranges::upper_bound(cells, low.y - settings.agent_height + settings.cell_height, {}, height_of);
    while (first != cells.end() && first->middle.y + settings.agent_climb < high.y) {
      const auto end = std::ranges::upper_bound(first, cells.end(), first->middle.y, {}, height_of);
      note_walls(corners, settings, reach, {std::exchange(first, end), end});
    }
  }

  bool has_reopened = false;
  for (const ErodedCell& cell : cells) {
    const auto is_too_near = [&](std::uint32_t index) {
      const NavVolume& volume = level.volumes[index];
      return volume.area == NavVolume::blocked && cell.middle.y <= volume.prism.top &&
             cell.middle.y >= volume.prism.bottom - Prism::footing &&
             clearance(volume.prism.outline, on_ground(cell.middle), on_ground(cell.middle)) <
                 settings.agent_radius;
    };
    if (cell.is_too_near_a_wall || cell.width() > widest || std::ranges::any_of(tile.volumes, is_too_near))
      continue;
    field.areas[cell.span] = uneroded[cell.span];
    has_reopened = true;
  }
  return has_reopened;
}

}  // namespace skulk
