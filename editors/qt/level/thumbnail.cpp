#include "editors/qt/level/thumbnail.h"

#include "core/base/polygon.h"
#include "editors/model/base/camera.h"

namespace skulk {

namespace {

/// One metre tall and one in radius.
Mesh figure_body() {
  return lathe({{0, 0},
                {0.8F, 0},
                {0.84F, 0.04F},
                {0.62F, 0.42F},
                {0.86F, 0.78F},
                {0.84F, 0.88F},
                {0.6F, 0.97F},
                {0, 1}},
               20);
}

/// One metre in radius, with a visor that faces +Z.
Mesh figure_head() {
  Mesh head = unit_sphere(16);
  head.append(unit_cube(), compose({0, 0.08F, 0.7F}, {}, {1.3F, 0.45F, 0.8F}), Vec3(0.15F));
  return head;
}

/// A depth buffer without perspective.
class Canvas {
 public:
  Canvas(const Bounds& bounds, int side)
      : image(side, side, QImage::Format_ARGB32), depths_(static_cast<std::size_t>(side) * side, infinity) {
    image.fill(Qt::transparent);
    const Camera camera{.pitch = 30};
    view_ = glm::transpose(Mat3(camera.right(), -camera.upward(), camera.forward()));
    const Bounds seen = bounds.transformed(Mat4(view_));
    centre_ = seen.centre();
    zoom_ = static_cast<float>(side) / std::max({seen.size().x, seen.size().y, 1e-6F});
  }

  void draw(const Surface& surface, const Mat4& transform, Vec3 tint) {
    const Mesh& mesh = *surface.mesh;
    const QImage picture = decoded(surface.picture);
    for (const glm::uvec3 corners : mesh.triangles) {
      Triangle face{};
      for (int i = 0; i < 3; ++i) face[i] = transform_point(transform, mesh.positions[corners[i]]);
      Vec3 normal = glm::normalize(area_normal(face)) * (mirrors(transform) ? -1.0F : 1.0F);
      const bool shows_front = (view_ * normal).z < 0;
      if (!shows_front && mesh.two_sided == 0) continue;
      if (!shows_front) normal = -normal;

      const Vec3 lit = mesh.colours[corners.x] * tint *
                       (0.55F + 0.45F * std::max(0.0F, glm::dot(normal, Vec3(0.2F, 0.8F, 0.55F))));
      const glm::mat3x2 uvs =
          mesh.uvs.empty() ? glm::mat3x2(0)
                           : glm::mat3x2(mesh.uvs[corners.x], mesh.uvs[corners.y], mesh.uvs[corners.z]);
      fill(face, [&](Vec3 weights) -> std::optional<QRgb> {
        const glm::ivec2 size(picture.width(), picture.height());
        const glm::ivec2 texel =
            glm::clamp(glm::ivec2(glm::fract(uvs * weights) * Vec2(size)), {0, 0}, size - 1);
        const QRgb sample = picture.pixel(texel.x, texel.y);
        const glm::ivec3 colour(glm::min(lit, 1.0F) * Vec3(qRed(sample), qGreen(sample), qBlue(sample)));
        return static_cast<float>(qAlpha(sample)) < 255 * surface.alpha.cutoff
                   ? std::nullopt
                   : std::optional(qRgb(colour.r, colour.g, colour.b));
      });
    }
  }

  QImage image;

 private:
  template <class Shade>
  void fill(Triangle face, const Shade& shade) {
    Bounds box;
    for (Vec3& corner : face)
      box.add(corner = (view_ * corner - centre_) * zoom_ + static_cast<float>(image.width()) / 2);
    const float area = cross(Vec2(face[1] - face[0]), Vec2(face[2] - face[0]));
    const glm::ivec2 low = glm::max(glm::ivec2(box.min), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(box.max), image.width() - 1);
    for (int y = low.y; y <= high.y && area != 0; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const auto to = [&](int i) { return Vec2(face[i]) - Vec2(x, y) - 0.5F; };
        const Vec3 weights = Vec3(cross(to(1), to(2)), cross(to(2), to(0)), cross(to(0), to(1))) / area;
        const float depth = glm::dot(weights, Vec3(face[0].z, face[1].z, face[2].z));
        float& nearest = depths_[y * image.width() + x];
        const auto colour = std::min({weights.x, weights.y, weights.z}) >= 0 && depth < nearest
                                ? shade(weights)
                                : std::nullopt;
        if (!colour) continue;
        nearest = depth;
        image.setPixel(x, y, *colour);
      }
    }
  }

  std::vector<float> depths_;
  Mat3 view_{1};
  Vec3 centre_{};
  float zoom_ = 1;
};

}  // namespace

QImage decoded(const Picture& picture) {
  QImage image = picture ? QImage::fromData(QByteArrayView(*picture)) : QImage();
  if (!image.isNull()) return image;
  image = QImage(1, 1, QImage::Format_RGBA8888);
  image.fill(Qt::white);
  return image;
}

std::vector<LevelScene::Shape> shapes_of(const Figure& figure) {
  if (figure.costume.character) return {{figure.still(), colours::white}};
  static const auto body = std::make_shared<const Geometry>(Geometry::of(figure_body()));
  static const auto head = std::make_shared<const Geometry>(Geometry::of(figure_head()));
  const float head_radius = std::min(figure.radius * 0.62F, figure.height * 0.3F);
  return {{{body,
            figure.frame() *
                compose({}, {}, {figure.radius, figure.height - head_radius * 1.8F, figure.radius * 0.85F})},
           figure.colour},
          {{head, figure.frame() * compose(up * (figure.height - head_radius), {}, Vec3(head_radius))},
           figure.colour}};
}

QImage thumbnail_of(std::span<const LevelScene::Shape> shapes, int side) {
  Bounds bounds;
  for (const LevelScene::Shape& shape : shapes) bounds.add(shape.placed.bounds());
  if (bounds.empty()) return {};

  constexpr int oversampling = 3;
  Canvas canvas(bounds, oversampling * side);
  for (const LevelScene::Shape& shape : shapes) {
    for (const Surface& surface : shape.placed.geometry->surfaces)
      canvas.draw(surface, shape.placed.transform, components(shape.colour));
  }
  return canvas.image.scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
}

}  // namespace skulk
