#include "runtime/mechanics/shadow_walking/shadows.h"

#include <algorithm>

#include "core/base/polygon.h"

namespace skulk {

namespace {

/// What is nearer than this is a part of the wall, or of the lamp.
constexpr float flush = 0.15F;

float depth_of(const LitWall& wall, Vec3 point) {
  return glm::dot(point - wall.from, normal_of(wall));
}
float foot_of(const LitWall& wall) {
  return std::min(wall.from.y, wall.to.y);
}

bool has_room(const LitWall& wall) {
  return ground_distance(wall.from, wall.to) > 0 && depth_of(wall, wall.lamp) > 2 * flush;
}

/// A stretch of heights that lie in one face's shadow.
struct ShadowSpan {
  float bottom = 0;
  ShadowEdge top;
};

}  // namespace

Vec3 normal_of(const LitWall& wall) {
  const Vec3 side = direction_of(yaw_of(wall.to - wall.from) + 90);
  return glm::dot(wall.lamp - wall.from, side) < 0 ? -side : side;
}

Vec3 in_line_with(const LitWall& wall, Vec3 caster, Vec3 place) {
  const Vec3 normal = normal_of(wall);
  return wall.lamp + (caster - wall.lamp) * (glm::dot(wall.lamp - place, normal) /
                                             std::max(glm::dot(wall.lamp - caster, normal), flush));
}

std::optional<Vec3> shadow_of(const LitWall& wall, Vec3 point) {
  if (!has_room(wall) || depth_of(wall, point) < 0 ||
      depth_of(wall, point) > depth_of(wall, wall.lamp) - flush)
    return std::nullopt;
  const Vec3 spot = in_line_with(wall, point, wall.from);
  const float along = closest_on_segment(on_ground(spot), on_ground(wall.from), on_ground(wall.to));
  const float rise = spot.y - foot_of(wall);
  return along > 0 && along < 1 && rise >= 0 && rise <= wall.height ? std::optional(spot) : std::nullopt;
}

std::vector<Vec3> shadow_of(const LitWall& wall, const Triangle& corners) {
  if (!has_room(wall)) return {};
  const Vec3 normal = normal_of(wall);
  std::vector<Vec3> face =
      cut(cut(corners, wall.from + normal * flush, normal), wall.lamp - normal * flush, -normal);
  for (Vec3& corner : face) corner = in_line_with(wall, corner, wall.from);
  const Vec3 along = (wall.to - wall.from) * Vec3(1, 0, 1);
  face = cut(cut(face, wall.from, along), wall.to, -along);
  return cut(cut(face, up * foot_of(wall), up), up * (foot_of(wall) + wall.height), -up);
}

std::vector<Face> casters_of(const LitWall& wall, const Terrain& terrain) {
  Bounds beam;
  for (const Vec3 corner : {wall.lamp, wall.from, wall.to, wall.from + up * wall.height}) beam.add(corner);
  return has_room(wall) ? terrain.faces_in(beam) : std::vector<Face>();
}

std::vector<ShadowEdge> shadow_edges(const LitWall& wall, std::span<const Face> casters, Vec3 place) {
  // All that can shade this column of the wall lies in the upright plane through the lamp and the place.
  const Vec3 normal = normal_of(wall);
  const Vec3 across = glm::cross(up, place - wall.lamp);
  std::vector<ShadowSpan> spans;
  for (const Face& face : casters) {
    std::vector<Vec3> crossing;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 a = face.corners[i];
      const Vec3 b = face.corners[(i + 1) % 3];
      const Vec2 aside(glm::dot(a - wall.lamp, across), glm::dot(b - wall.lamp, across));
      if ((aside.x < 0) != (aside.y < 0)) crossing.push_back(glm::mix(a, b, aside.x / (aside.x - aside.y)));
    }
    ShadowSpan span{infinity, {-infinity}};
    for (const Vec3 end :
         cut(cut(crossing, wall.from + normal * flush, normal), wall.lamp - normal * flush, -normal)) {
      const float height = in_line_with(wall, end, place).y;
      span.bottom = std::min(span.bottom, height);
      if (height > span.top.height) span.top = {height, end, face.piece};
    }
    if (span.bottom < infinity) spans.push_back(span);
  }

  constexpr float seam = 1e-3F;
  std::ranges::stable_sort(spans, {}, &ShadowSpan::bottom);
  std::vector<ShadowEdge> edges;
  for (const ShadowSpan& span : spans) {
    if (edges.empty() || span.bottom > edges.back().height + seam) edges.push_back(span.top);
    if (span.top.height > edges.back().height) edges.back() = span.top;
  }
  std::erase_if(edges, [&](const ShadowEdge& edge) { return !shadow_of(wall, edge.caster); });
  return edges;
}

}  // namespace skulk
