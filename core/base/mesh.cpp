#include "core/base/mesh.h"

#include <glm/gtc/matrix_inverse.hpp>

namespace skulk {

std::uint32_t Mesh::add_vertex(Vec3 position, Vec3 normal, Vec3 colour) {
  positions.push_back(position);
  normals.push_back(normal);
  colours.push_back(colour);
  bounds.add(position);
  return static_cast<std::uint32_t>(positions.size() - 1);
}

void Mesh::add_face(const std::vector<Vec3>& corners, Vec3 colour) {
  Vec3 normal{};
  for (std::size_t i = 2; i < corners.size(); ++i)
    normal += area_normal({corners[0], corners[i - 1], corners[i]});
  if (glm::length(normal) < 1e-9F) return;
  normal = glm::normalize(normal);
  const auto first = static_cast<std::uint32_t>(positions.size());
  for (const Vec3 corner : corners) add_vertex(corner, normal, colour);
  for (std::uint32_t i = 2; i < corners.size(); ++i) triangles.emplace_back(first, first + i - 1, first + i);
}

void Mesh::append(const Mesh& other, const Mat4& transform, Vec3 tint) {
  const auto first = static_cast<std::uint32_t>(positions.size());
  const Mat3 normal_transform = glm::inverseTranspose(Mat3(transform));
  for (std::size_t i = 0; i < other.positions.size(); ++i) {
    add_vertex(transform_point(transform, other.positions[i]),
               glm::normalize(normal_transform * other.normals[i]), other.colours[i] * tint);
  }
  if (!uvs.empty() || !other.uvs.empty()) {
    uvs.resize(first);
    uvs.insert(uvs.end(), other.uvs.begin(), other.uvs.end());
    uvs.resize(positions.size());
  }
  const bool reversed = mirrors(transform);
  for (glm::uvec3 triangle : other.triangles) {
    if (reversed) std::swap(triangle.y, triangle.z);
    triangles.push_back(triangle + first);
  }
}

Mesh unit_cube() {
  Mesh mesh;
  const Mat3 axes(0.5F);
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      const Vec3 centre = axes[axis] * side;
      const Vec3 u = axes[(axis + 1) % 3] * side;
      const Vec3 v = axes[(axis + 2) % 3];
      mesh.add_face({centre - u - v, centre + u - v, centre + u + v, centre - u + v});
    }
  }
  return mesh;
}

Mesh lathe(const std::vector<Vec2>& profile, int sides) {
  Mesh mesh;
  for (std::size_t ring = 1; ring < profile.size(); ++ring) {
    const Vec2 low = profile[ring - 1];
    const Vec2 high = profile[ring];
    const Vec2 edge = glm::normalize(high - low);
    for (int side = 0; side <= sides; ++side) {
      const Vec3 outward =
          direction_of(360.0F * static_cast<float>(side % sides) / static_cast<float>(sides));
      const Vec3 normal = outward * edge.y - up * edge.x;
      const std::uint32_t at = mesh.add_vertex(outward * low.x + up * low.y, normal);
      mesh.add_vertex(outward * high.x + up * high.y, normal);
      if (side > 0 && low.x > 0) mesh.triangles.emplace_back(at - 2, at, at + 1);
      if (side > 0 && high.x > 0) mesh.triangles.emplace_back(at - 2, at + 1, at - 1);
    }
  }
  return mesh;
}

Mesh unit_sphere(int sides) {
  std::vector<Vec2> profile{{0, -1}};
  const int rings = sides / 2;
  for (int ring = 1; ring < rings; ++ring) {
    const Vec3 point = direction_of(180.0F * static_cast<float>(ring) / static_cast<float>(rings));
    profile.emplace_back(point.x, -point.z);
  }
  profile.emplace_back(0, 1);
  Mesh mesh = lathe(profile, sides);
  mesh.normals = mesh.positions;
  return mesh;
}

}  // namespace skulk
