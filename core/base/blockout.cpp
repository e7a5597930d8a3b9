#include "core/base/blockout.h"

#include <algorithm>

#include <glm/gtc/constants.hpp>

#include "core/base/polygon.h"

namespace skulk {
namespace {

/// Joins a convex base, whose front faces the lid, to a lid with as many corners.
void add_block(Mesh& mesh, const std::vector<Vec3>& base, const std::vector<Vec3>& lid) {
  mesh.add_face({base.rbegin(), base.rend()});
  mesh.add_face(lid);
  for (std::size_t i = 0; i < base.size(); ++i) {
    const std::size_t next = (i + 1) % base.size();
    mesh.add_face({base[i], base[next], lid[next], lid[i]});
  }
}

std::vector<Vec3> moved_by(std::vector<Vec3> points, Vec3 offset) {
  for (Vec3& point : points) point += offset;
  return points;
}

/// Towards the left face of a stretch, as a unit vector. Zero if the stretch has no length.
Vec3 leftward(const WallPlan& plan, std::size_t stretch) {
  const auto [from, to] = plan.stretch(stretch);
  return ground_distance(from, to) < 1e-4F ? Vec3(0) : glm::normalize(glm::cross(up, to - from));
}

/// One stretch of a wall, as a row of blocks that leave its openings free.
void add_stretch(Mesh& mesh, const WallPlan& plan, std::size_t index) {
  const auto [from, to] = plan.stretch(index);
  const Vec3 left = leftward(plan, index);
  if (left == Vec3(0)) return;
  const float length = ground_distance(from, to);
  const std::size_t count = plan.stretches();
  const bool closed = count == plan.points.size();
  const auto mitre = [&](std::size_t neighbour) {
    const Vec3 other = leftward(plan, neighbour % count);
    return (left + other) / std::max(1 + glm::dot(left, other), 0.3F);
  };
  const Vec3 first_side = index > 0 || closed ? mitre(index + count - 1) : left;
  const Vec3 last_side = index + 1 < count || closed ? mitre(index + 1) : left;

  struct Gap {
    Vec2 along;  ///< Shares of the stretch.
    Vec2 heights;
  };
  std::vector<Gap> gaps;
  std::vector<float> cuts{0, 1};
  for (const Opening& opening : plan.openings) {
    const auto [stretch, middle] = plan.locate(opening.position);
    if (stretch != index) continue;
    // It keeps clear of the mitres.
    const float margin = std::min(plan.thickness / length, 0.25F);
    const float half = std::min(opening.width / length / 2, 0.5F - margin);
    const float centre = std::min(std::max(middle, margin + half), 1 - margin - half);
    gaps.push_back(
        {{centre - half, centre + half}, glm::min(Vec2(0, opening.height) + opening.sill, plan.height)});
    cuts.insert(cuts.end(), {centre - half, centre + half});
  }
  std::ranges::sort(cuts);
  std::ranges::sort(gaps, {}, [](const Gap& gap) { return gap.heights.x; });

  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const auto corner = [&, from = from, to = to](float share, float side) {
      return glm::mix(from, to, share) + (share == 0   ? first_side
                                          : share == 1 ? last_side
                                                       : left) *
                                             (side * plan.thickness / 2);
    };
    const std::vector foot{corner(cuts[i - 1], -1), corner(cuts[i], -1), corner(cuts[i], 1),
                           corner(cuts[i - 1], 1)};
    const auto fill = [&](float bottom, float top) {
      if (top > bottom && cuts[i] > cuts[i - 1])
        add_block(mesh, moved_by(foot, up * bottom), moved_by(foot, up * top));
    };
    float reached = 0;
    for (const Gap& gap : gaps) {
      if (gap.along.x > cuts[i - 1] || gap.along.y < cuts[i]) continue;
      fill(reached, gap.heights.x);
      reached = std::max(reached, gap.heights.y);
    }
    fill(reached, plan.height);
  }
}

}  // namespace

Mesh unit_ramp() {
  const std::vector<Vec3> side{{-0.5F, -0.5F, -0.5F}, {-0.5F, 0.5F, 0.5F}, {-0.5F, -0.5F, 0.5F}};
  Mesh mesh;
  add_block(mesh, side, moved_by(side, {1, 0, 0}));
  return mesh;
}

Mesh unit_stairs(int steps) {
  Mesh mesh;
  mesh.add_face({{-0.5F, -0.5F, -0.5F}, {0.5F, -0.5F, -0.5F}, {0.5F, -0.5F, 0.5F}, {-0.5F, -0.5F, 0.5F}});
  mesh.add_face({{-0.5F, -0.5F, 0.5F}, {0.5F, -0.5F, 0.5F}, {0.5F, 0.5F, 0.5F}, {-0.5F, 0.5F, 0.5F}});
  for (int step = 0; step < steps; ++step) {
    const float a = static_cast<float>(step) / static_cast<float>(steps) - 0.5F;
    const float b = static_cast<float>(step + 1) / static_cast<float>(steps) - 0.5F;
    mesh.add_face({{-0.5F, a, a}, {-0.5F, b, a}, {0.5F, b, a}, {0.5F, a, a}});
    mesh.add_face({{-0.5F, b, a}, {-0.5F, b, b}, {0.5F, b, b}, {0.5F, b, a}});
    mesh.add_face({{0.5F, -0.5F, a}, {0.5F, b, a}, {0.5F, b, b}, {0.5F, -0.5F, b}});
    mesh.add_face({{-0.5F, -0.5F, b}, {-0.5F, b, b}, {-0.5F, b, a}, {-0.5F, -0.5F, a}});
  }
  return mesh;
}

Mesh unit_cylinder(int sides) {
  std::vector<Vec3> base;
  base.reserve(static_cast<std::size_t>(sides));
  for (int side = 0; side < sides; ++side)
    base.push_back((direction_of(360.0F * static_cast<float>(side) / static_cast<float>(sides)) - up) / 2.0F);
  Mesh mesh;
  add_block(mesh, base, moved_by(base, up));
  return mesh;
}

Mesh unit_ball(int sides, int bands) {
  const auto corner = [&](int side, int band) {
    const float from_below = glm::pi<float>() * static_cast<float>(band) / static_cast<float>(bands);
    return (direction_of(360.0F * static_cast<float>(side) / static_cast<float>(sides)) *
                portable::sin(from_below) -
            up * portable::cos(from_below)) /
           2.0F;
  };
  Mesh mesh;
  for (int band = 0; band < bands; ++band) {
    for (int side = 0; side < sides; ++side) {
      std::vector<Vec3> face{corner(side, band), corner(side + 1, band), corner(side + 1, band + 1),
                             corner(side, band + 1)};
      if (band == bands - 1) face.pop_back();
      if (band == 0) face.erase(face.begin());
      mesh.add_face(face);
    }
  }
  return mesh;
}

Mesh extruded(std::span<const Vec2> outline, float height) {
  // Clockwise in x and z is counter-clockwise from above.
  std::vector<Vec2> corners(outline.begin(), outline.end());
  if (signed_area(corners) > 0) std::ranges::reverse(corners);
  const auto at = [&](std::size_t index, float y) { return Vec3(corners[index].x, y, corners[index].y); };
  Mesh mesh;
  for (const auto& [a, b, c] : triangulate(corners)) {
    mesh.add_face({at(a, height), at(b, height), at(c, height)});
    mesh.add_face({at(c, 0), at(b, 0), at(a, 0)});
  }
  for (std::size_t i = 0; i < corners.size() && !mesh.triangles.empty(); ++i) {
    const std::size_t next = (i + 1) % corners.size();
    mesh.add_face({at(i, 0), at(next, 0), at(next, height), at(i, height)});
  }
  return mesh;
}

std::pair<std::size_t, float> WallPlan::locate(Vec3 position) const {
  std::pair<std::size_t, float> nearest;
  float least = infinity;
  for (std::size_t index = 0; index < stretches(); ++index) {
    const auto [from, to] = stretch(index);
    const float share = closest_on_segment(on_ground(position), on_ground(from), on_ground(to));
    const float distance = ground_distance(position, glm::mix(from, to, share));
    if (distance >= least) continue;
    least = distance;
    nearest = {index, share};
  }
  return nearest;
}

Mesh wall_mesh(const WallPlan& plan) {
  Mesh mesh;
  for (std::size_t index = 0; index < plan.stretches(); ++index) add_stretch(mesh, plan, index);
  return mesh;
}

}  // namespace skulk
