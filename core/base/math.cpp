#include "core/base/math.h"

#include <cmath>

#include <glm/gtc/matrix_transform.hpp>

namespace skulk {

std::array<Vec3, 8> Bounds::corners() const {
  std::array<Vec3, 8> result{};
  for (unsigned i = 0; i < 8; ++i) {
    result[i] = {(i & 1U) != 0 ? max.x : min.x, (i & 2U) != 0 ? max.y : min.y, (i & 4U) != 0 ? max.z : min.z};
  }
  return result;
}

Bounds Bounds::transformed(const Mat4& transform) const {
  Bounds result;
  if (empty()) return result;
  for (const Vec3 corner : corners()) result.add(transform_point(transform, corner));
  return result;
}

Mat3 rotation_matrix(Vec3 degrees) {
  // In double, and with the residue removed, so that quarter turns are exact.
  const glm::dvec3 radians = glm::radians(glm::dvec3(degrees));
  const auto x = portable::sin_cos(radians.x);
  const auto y = portable::sin_cos(radians.y);
  const auto z = portable::sin_cos(radians.z);
  // The axes after the turns about X and Y. The turn about Z mixes the first two.
  const glm::dvec3 side(y.cos, 0, -y.sin);
  const glm::dvec3 top(y.sin * x.sin, x.cos, y.cos * x.sin);
  const glm::dvec3 front(y.sin * x.cos, -x.sin, y.cos * x.cos);
  Mat3 rotation(Vec3(side * z.cos + top * z.sin), Vec3(top * z.cos - side * z.sin), Vec3(front));
  for (int column = 0; column < 3; ++column) {
    rotation[column] *= glm::step(1e-12F, glm::abs(rotation[column]));
  }
  return rotation;
}

Vec3 rotation_degrees(const Mat3& rotation) {
  const float yaw = portable::atan2(rotation[2].x, rotation[2].z);
  const float pitch = portable::atan2(-rotation[2].y, glm::length(Vec2(rotation[0].y, rotation[1].y)));
  // Measured from the yaw that was found, so that the roll makes up for it when the front is vertical.
  const auto [sine, cosine] = portable::sin_cos(yaw);
  const Vec3 side(cosine, 0, -sine);
  const float roll = portable::atan2(-glm::dot(side, rotation[1]), glm::dot(side, rotation[0]));
  return glm::degrees(Vec3(pitch, yaw, roll));
}

Mat4 compose(Vec3 position, Vec3 rotation, Vec3 scale) {
  return glm::scale(glm::translate(Mat4(1), position) * Mat4(rotation_matrix(rotation)), scale);
}

Quat angle_axis(float radians, Vec3 axis) {
  const auto [sine, cosine] = portable::sin_cos(radians / 2);
  return {cosine, axis * sine};
}

Quat slerp_shortest(Quat from, Quat to, float share) {
  if (glm::dot(from, to) < 0) to = -to;
  const float cosine = glm::dot(from, to);
  if (cosine > 1 - std::numeric_limits<float>::epsilon()) return from * (1 - share) + to * share;
  const float angle = portable::acos(cosine);
  return (from * portable::sin((1 - share) * angle) + to * portable::sin(share * angle)) /
         portable::sin(angle);
}

float snap(float value, float step) {
  return step > 0 ? std::round(value / step) * step : value;
}

std::optional<Vec3> intersect_plane(const Ray& ray, Vec3 point, Vec3 normal) {
  const float approach = glm::dot(ray.direction, normal);
  if (std::abs(approach) < 1e-3F) return std::nullopt;
  const float distance = glm::dot(point - ray.origin, normal) / approach;
  if (distance < 0) return std::nullopt;
  return ray.at(distance);
}

std::optional<float> closest_along(const Ray& line, const Ray& ray) {
  const float alignment = glm::dot(line.direction, ray.direction);
  const float spread = 1 - alignment * alignment;
  if (spread < 1e-4F) return std::nullopt;
  const Vec3 offset = ray.origin - line.origin;
  return (glm::dot(offset, line.direction) - alignment * glm::dot(offset, ray.direction)) / spread;
}

}  // namespace skulk
