#include "runtime/data/animation/blend_space.h"

#include <algorithm>

#include "core/base/polygon.h"

namespace skulk {

namespace {

constexpr float touching = 1e-4F;

bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  constexpr float straddles = -1e-10F;
  return cross(b - a, c - a) * cross(b - a, d - a) < straddles &&
         cross(d - c, a - c) * cross(d - c, b - c) < straddles;
}

Vec3 barycentric(Vec2 place, Vec2 a, Vec2 b, Vec2 c) {
  return Vec3(cross(b - place, c - place), cross(c - place, a - place), cross(a - place, b - place)) /
         cross(b - a, c - a);
}

BlendWeights in_order(std::array<BlendWeights::Share, 3> shares) {
  for (const auto& [i, k] : {std::pair{0, 1}, {1, 2}, {0, 1}}) {
    if (shares[k].weight > shares[i].weight) std::swap(shares[i], shares[k]);
  }
  return {shares, static_cast<std::size_t>(
                      std::ranges::count_if(shares, [](const auto& share) { return share.weight > 0; }))};
}

}  // namespace

float BlendWeights::of(Index point) const {
  const Share* const found = std::ranges::find(*this, point, &Share::point);
  return found == end() ? 0 : found->weight;
}

BlendSpace BlendSpace::over(std::vector<Vec2> points) {
  BlendSpace space{std::move(points)};
  Bounds bounds;
  for (const Vec2 point : space.points) bounds.add(Vec3(point, 0));
  for (int axis = 0; axis < 2; ++axis) space.extent[axis] = bounds.size()[axis] > 0 ? bounds.size()[axis] : 1;
  const auto at = [&](Index point) { return space.points[point] / space.extent; };

  std::vector<Index> distinct;
  std::vector<std::array<Index, 2>> pairs;
  for (Index point = 0; point < space.points.size(); ++point) {
    if (std::ranges::any_of(distinct,
                            [&](Index other) { return glm::distance(at(other), at(point)) < 2 * touching; }))
      continue;
    for (const Index other : distinct) pairs.push_back({other, point});
    distinct.push_back(point);
  }
  std::ranges::stable_sort(pairs, {},
                           [&](const auto& pair) { return glm::distance(at(pair[0]), at(pair[1])); });
  for (const auto& pair : pairs) {
    const auto lies_on_it = [&](Index point) {
      return point != pair[0] && point != pair[1] &&
             distance_to_segment(at(point), at(pair[0]), at(pair[1])) < touching;
    };
    const auto crosses_it = [&](const auto& edge) {
      return segments_cross(at(pair[0]), at(pair[1]), at(edge[0]), at(edge[1]));
    };
    if (std::ranges::none_of(distinct, lies_on_it) && std::ranges::none_of(space.edges, crosses_it))
      space.edges.push_back(pair);
  }

  const auto has_edge = [&](Index a, Index b) {
    return std::ranges::count(space.edges, std::array{a, b}) > 0;
  };
  for (const auto& edge : space.edges) {
    for (const Index third : distinct) {
      const auto lies_inside = [&](Index point) {
        return glm::all(
            glm::greaterThan(barycentric(at(point), at(edge[0]), at(edge[1]), at(third)), Vec3(touching)));
      };
      if (has_edge(edge[0], third) && has_edge(edge[1], third) && std::ranges::none_of(distinct, lies_inside))
        space.triangles.push_back({edge[0], edge[1], third});
    }
  }
  return space;
}

BlendWeights BlendSpace::weights_at(Vec2 place) const {
  for (const auto& [a, b, c] : triangles) {
    const Vec3 weights = barycentric(place, points[a], points[b], points[c]);
    // Far outside, rounding can make all three zero.
    if (glm::all(glm::greaterThanEqual(weights, Vec3(0))) &&
        std::abs(weights.x + weights.y + weights.z - 1) < 0.5F)
      return in_order({{{a, weights.x}, {b, weights.y}, {c, weights.z}}});
  }
  std::array<BlendWeights::Share, 3> nearest{{{0, 1}}};
  float least = infinity;
  const Vec2 scale = 1.0F / extent;
  for (const auto& [a, b] : edges) {
    const Vec2 from = (points[a] - place) * scale;
    const Vec2 to = (points[b] - place) * scale;
    const float share = closest_on_segment(Vec2(0), from, to);
    const Vec2 offset = glm::mix(from, to, share);
    const float distance = glm::dot(offset, offset);
    if (distance >= least || std::isnan(distance)) continue;
    least = distance;
    nearest = {{{a, 1 - share}, {b, share}}};
  }
  return in_order(nearest);
}

}  // namespace skulk
