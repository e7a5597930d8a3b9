#include "core/base/math.h"

#include <cmath>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtx/euler_angles.hpp>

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
  Mat3 rotation(glm::eulerAngleYXZ(radians.y, radians.x, radians.z));
  for (int column = 0; column < 3; ++column) {
    rotation[column] *= glm::step(1e-12F, glm::abs(rotation[column]));
  }
  return rotation;
}

Vec3 rotation_degrees(const Mat3& rotation) {
  Vec3 radians{};
  glm::extractEulerAngleYXZ(Mat4(rotation), radians.y, radians.x, radians.z);
  return glm::degrees(radians);
}

Mat4 compose(Vec3 position, Vec3 rotation, Vec3 scale) {
  return glm::scale(glm::translate(Mat4(1), position) * Mat4(rotation_matrix(rotation)), scale);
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
