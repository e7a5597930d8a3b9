#include "editors/qt/level/scene_buffers.h"

#include <glm/gtc/color_space.hpp>

#include "editors/qt/level/thumbnail.h"

namespace skulk {

namespace {

template <class T>
QByteArray bytes_of(std::span<const T> items) {
  return {reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(items.size_bytes())};
}

QQuick3DInstancing::InstanceTableEntry entry_for(const Mat4& transform, Vec3 linear) {
  const auto row = [&](int i) {
    return QVector4D(transform[0][i], transform[1][i], transform[2][i], transform[3][i]);
  };
  return {row(0), row(1), row(2), QVector4D(linear.r, linear.g, linear.b, 1), {}};
}

}  // namespace

VertexBuffer::VertexBuffer(PrimitiveType primitive) {
  // Qt crashes on a geometry without a stride, even one that is not drawn.
  setStride(sizeof(Vertex));
  setPrimitiveType(primitive);
  addAttribute(Attribute::PositionSemantic, offsetof(Vertex, position), Attribute::F32Type);
  addAttribute(Attribute::NormalSemantic, offsetof(Vertex, normal), Attribute::F32Type);
  addAttribute(Attribute::ColorSemantic, offsetof(Vertex, colour), Attribute::F32Type);
  addAttribute(Attribute::TexCoord0Semantic, offsetof(Vertex, uv), Attribute::F32Type);
  set({});
}

void VertexBuffer::set(std::span<const Vertex> vertices) {
  // Nor does it take an empty one, so that becomes a shape of no size.
  const std::array<Vertex, 6> nothing{};
  setVertexData(bytes_of(vertices.empty() ? std::span<const Vertex>(nothing) : vertices));
  update();
}

void VertexBuffer::set(std::span<const Mesh* const> meshes, bool mirrored) {
  std::vector<Vertex> vertices;
  std::vector<glm::uvec3> triangles;
  // Neighbours mostly share a colour, and converting one is slow.
  Vec3 colour(1);
  Vec4 linear(1);
  for (const Mesh* mesh : meshes) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (std::size_t i = 0; i < mesh->positions.size(); ++i) {
      if (std::exchange(colour, mesh->colours[i]) != mesh->colours[i])
        linear = Vec4(glm::convertSRGBToLinear(colour), 1);
      vertices.push_back(
          {mesh->positions[i], mesh->normals[i], linear, mesh->uvs.empty() ? Vec2(0) : mesh->uvs[i]});
    }
    for (const glm::uvec3 corners : mesh->triangles)
      triangles.push_back((mirrored ? glm::uvec3(corners.x, corners.z, corners.y) : corners) + first);
  }
  if (indexData().isEmpty()) addAttribute(Attribute::IndexSemantic, 0, Attribute::U32Type);
  setIndexData(bytes_of<glm::uvec3>(triangles));
  set(vertices);
}

PictureBuffer::PictureBuffer(const Picture& picture) {
  constexpr int largest_side = 2048;
  QImage image = decoded(picture);
  if (std::max(image.width(), image.height()) > largest_side)
    image = image.scaled(largest_side, largest_side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
  image.convertTo(QImage::Format_RGBA8888);
  setSize(image.size());
  setFormat(RGBA8);
  setTextureData({reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes()});
}

void InstanceBuffer::resize(std::size_t count) {
  entries_.resize(count);
  markDirty();
}

void InstanceBuffer::set(std::size_t index, const Mat4& transform, Colour colour) {
  entries_[index] = entry_for(transform, glm::convertSRGBToLinear(components(colour)));
  markDirty();
}

void InstanceBuffer::append(std::span<const Mat4> transforms, Colour colour) {
  const Vec3 linear = glm::convertSRGBToLinear(components(colour));
  for (const Mat4& transform : transforms) entries_.push_back(entry_for(transform, linear));
  markDirty();
}

void InstanceBuffer::remove(std::size_t index) {
  entries_[index] = entries_.back();
  resize(entries_.size() - 1);
}

QByteArray InstanceBuffer::getInstanceBuffer(int* count) {
  if (count != nullptr) *count = static_cast<int>(entries_.size());
  return bytes_of<InstanceTableEntry>(entries_);
}

}  // namespace skulk
