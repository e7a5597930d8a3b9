#include "editors/model/scene/legs.h"

namespace skulk {

namespace {

constexpr float drape_spacing = 0.5F;

Leg leg_along(std::span<const Vec3> line) {
  return {{line.begin(), line.end()}, length_of(line)};
}

Bounds bounds_around(std::span<const Vec3> points) {
  Bounds bounds;
  for (const Vec3 point : points) bounds.add(point);
  return bounds;
}

}  // namespace

Leg straight_leg(Vec3 from, Vec3 to) {
  return leg_along(std::array{from, to});
}

Leg walked_leg(Vec3 from, Vec3 to, NavQuery* navigation, const NavRules& rules) {
  const NavPath* path = navigation == nullptr ? nullptr : navigation->find_path(from, to, rules);
  if (path != nullptr) return {navigation->drape(*path, drape_spacing), path->length()};
  return {{from, to}, glm::distance(from, to), navigation == nullptr};
}

Leg jumped_leg(Vec3 from, Vec3 to) {
  constexpr int pieces = 16;
  Leg leg{.length = glm::distance(from, to)};
  for (int i = 0; i <= pieces; ++i)
    leg.line.push_back(point_on_link(from, to, static_cast<float>(i) / pieces));
  return leg;
}

Leg draped_leg(Vec3 from, Vec3 to, const LevelScene& scene, float ceiling) {
  constexpr float most_pieces = 200;
  constexpr float deepest_dip = 2;
  constexpr float highest_step = 1.8F;
  const auto pieces =
      static_cast<int>(std::clamp(std::ceil(ground_distance(from, to) / drape_spacing), 1.0F, most_pieces));
  Leg leg{.length = glm::distance(from, to)};
  for (int i = 0; i <= pieces; ++i) {
    const Vec3 point = glm::mix(from, to, static_cast<float>(i) / static_cast<float>(pieces));
    const auto floor_below = [&](float y) {
      return scene.cast({{point.x, y, point.z}, -up}, y - point.y + deepest_dip, LevelScene::Matter::solid);
    };
    // The floor that the line lies on comes first, and then a hill that has risen over it.
    auto floor = floor_below(point.y + highest_step);
    if (!floor && ceiling > point.y + highest_step) floor = floor_below(ceiling);
    leg.line.push_back(floor ? floor->position : point);
  }
  return leg;
}

std::vector<Leg> rail_legs(const Spline& spline, const LevelScene& scene) {
  std::vector<Leg> legs;
  for (std::size_t piece = 0; piece < spline.pieces(); ++piece) {
    legs.push_back(leg_along(spline.piece(piece)));
    legs.back().is_clear = scene.solid_across(spline.piece(piece)) == Handle::none;
  }
  return legs;
}

std::vector<Triangle> floors_within(const Prism& prism, const LevelScene& scene) {
  std::vector<Triangle> floors = prism.outline.empty()
                                     ? std::vector<Triangle>()
                                     : scene.triangles_in(prism.bounds(), LevelScene::Matter::solid);
  std::erase_if(floors, [](const Triangle& face) {
    return area_normal(face).y <= 0.5F * glm::length(area_normal(face));
  });

  std::vector<Triangle> inside;
  for (const auto& [a, b, c] : triangulate(prism.outline)) {
    const Prism part{{prism.outline[a], prism.outline[b], prism.outline[c]}, prism.bottom, prism.top};
    const Bounds box = part.bounds();
    for (const Triangle& floor : floors) {
      if (!box.overlaps(bounds_around(floor))) continue;
      const std::vector<Vec3> face = clip({floor.begin(), floor.end()}, part.outline);
      if (face.size() < 3 || !prism.spans(bounds_around(face).centre().y)) continue;
      for (std::size_t i = 2; i < face.size(); ++i) inside.push_back({face[0], face[i - 1], face[i]});
    }
  }
  return inside;
}

float length_of(std::span<const Vec3> line) {
  float length = 0;
  for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(line[i - 1], line[i]);
  return length;
}

Vec3 point_along(std::span<const Vec3> line, float share) {
  float remaining = length_of(line) * share;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const float piece = glm::distance(line[i - 1], line[i]);
    if (remaining < piece) return glm::mix(line[i - 1], line[i], remaining / piece);
    remaining -= piece;
  }
  return line.back();
}

}  // namespace skulk
