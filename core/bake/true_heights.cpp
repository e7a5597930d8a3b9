#include "core/bake/true_heights.h"

#include <numeric>

namespace skulk {

void lower_onto_ground(const TiledLevel& level, const TiledLevel::Tile& tile, std::span<Vec3> points) {
  /// A share of a triangle, for points that lie on its edge.
  constexpr float seam = 1e-4F;
  const BakeSettings& settings = level.grid.settings;
  const float furthest = settings.agent_climb + settings.cell_height;
  const float flattest_wall = portable::cos(glm::radians(settings.agent_slope + 0.01F));
  std::vector<std::size_t> by_x(points.size());
  std::iota(by_x.begin(), by_x.end(), 0);
  const auto x_of = [&](std::size_t point) { return points[point].x; };
  std::ranges::sort(by_x, {}, x_of);

  std::vector<float> heights(points.size(), -infinity);
  for (const std::uint32_t index : tile.triangles) {
    const Triangle face = level.face_up(index);
    const Vec3 normal = area_normal(face);
    if (normal.y <= flattest_wall * glm::length(normal)) continue;
    const Vec2 first = on_ground(face[1] - face[0]);
    const Vec2 second = on_ground(face[2] - face[0]);
    const auto [left, right] = std::minmax({face[0].x, face[1].x, face[2].x});
    for (auto at = std::ranges::lower_bound(by_x, left - 1e-3F, {}, x_of);
         at != by_x.end() && x_of(*at) <= right + 1e-3F; ++at) {
      const Vec3 point = points[*at];
      const Vec2 shares =
          Vec2(cross(on_ground(point - face[0]), second), cross(first, on_ground(point - face[0]))) /
          cross(first, second);
      const float height =
          face[0].y + shares.x * (face[1].y - face[0].y) + shares.y * (face[2].y - face[0].y);
      if (shares.x >= -seam && shares.y >= -seam && shares.x + shares.y <= 1 + seam &&
          height <= point.y + settings.cell_height && height >= point.y - furthest)
        heights[*at] = std::max(heights[*at], height);
    }
  }
  for (std::size_t point = 0; point < points.size(); ++point) {
    if (heights[point] > -infinity) points[point].y = heights[point];
  }
}

}  // namespace skulk
