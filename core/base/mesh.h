#pragma once

#include <memory>
#include <vector>

#include "core/base/colour.h"
#include "core/base/math.h"

namespace skulk {

/// Triangles whose fronts wind counter-clockwise.
struct Mesh {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;  ///< One for each position.
  std::vector<Vec3> colours;  ///< sRGB, one for each position.
  std::vector<Vec2> uvs;      ///< One for each position, or none. The origin is a picture's top left.
  std::vector<glm::uvec3> triangles;
  Bounds bounds;
  std::uint8_t two_sided = 0;  ///< If set, back faces are also drawn, hit by rays and walked on.
  SKULK_FIELDS(positions, normals, colours, uvs, triangles, bounds, two_sided)

  std::uint32_t add_vertex(Vec3 position, Vec3 normal, Vec3 colour = Vec3(1));
  /// A flat convex face. One without area is left out.
  void add_face(const std::vector<Vec3>& corners, Vec3 colour = Vec3(1));
  void append(const Mesh& other, const Mat4& transform, Vec3 tint = Vec3(1));
};

/// A mesh placed in a level, which blocks agents and rays.
struct Solid {
  std::shared_ptr<const Mesh> mesh;
  Mat4 transform{1};

  [[nodiscard]] Bounds bounds() const { return mesh->bounds.transformed(transform); }
  bool operator==(const Solid&) const = default;
};

/// A mirroring transform turns triangles inside out, unless their winding is reversed too.
inline bool mirrors(const Mat4& transform) {
  return glm::determinant(Mat3(transform)) < 0;
}

/// One metre a side, centred on the origin.
Mesh unit_cube();
/// Revolves a profile of (radius, height) points, listed bottom to top, about Y. Each profile edge is shaded
/// flat.
Mesh lathe(const std::vector<Vec2>& profile, int sides);
/// Radius 1, centred on the origin.
Mesh unit_sphere(int sides);

}  // namespace skulk
