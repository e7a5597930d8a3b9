#pragma once

#include <span>

#include <QtQuick3D/QQuick3DGeometry>
#include <QtQuick3D/QQuick3DInstancing>
#include <QtQuick3D/QQuick3DTextureData>

#include "core/base/colour.h"
#include "core/base/geometry.h"
#include "core/base/mesh.h"

namespace skulk {

// What is uploaded for the viewport to draw.

struct Vertex {
  Vec3 position{};
  Vec3 normal{};  ///< Decals store the vertex's position on its strip here instead: see decal.frag.
  Vec4 colour{1};
  Vec2 uv{};
};

class VertexBuffer final : public QQuick3DGeometry {
 public:
  explicit VertexBuffer(PrimitiveType primitive = PrimitiveType::Triangles);

  void set(std::span<const Vertex> vertices);
  /// Merges the meshes for lit drawing. `mirrored` reverses the winding, for transforms that would turn them
  /// inside out.
  void set(std::span<const Mesh* const> meshes, bool mirrored);
};

/// A decoded texture. It is plain white if the picture is missing or cannot be decoded.
class PictureBuffer final : public QQuick3DTextureData {
 public:
  explicit PictureBuffer(const Picture& picture);
};

class InstanceBuffer final : public QQuick3DInstancing {
 public:
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  void resize(std::size_t count);
  void set(std::size_t index, const Mat4& transform, Colour colour);
  /// Adds one for each transform.
  void append(std::span<const Mat4> transforms, Colour colour);
  /// Moves the last instance into this one's place.
  void remove(std::size_t index);

 protected:
  QByteArray getInstanceBuffer(int* count) override;

 private:
  std::vector<InstanceTableEntry> entries_;
};

}  // namespace skulk
