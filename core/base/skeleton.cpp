#include "core/base/skeleton.h"

#include <algorithm>

#include "core/base/float4.h"

namespace skulk {

Transform Transform::of(const Mat4& matrix) {
  Mat3 axes(matrix);
  Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  if (scale.x * scale.y * scale.z == 0) return {no_rotation, matrix[3], scale};
  for (int axis = 0; axis < 3; ++axis) axes[axis] /= scale[axis];
  return {glm::normalize(glm::quat_cast(axes)), matrix[3], scale};
}

Mat4 Transform::matrix() const {
  const Mat3 axes = glm::mat3_cast(rotation);
  return {Vec4(axes[0] * scale.x, 0), Vec4(axes[1] * scale.y, 0), Vec4(axes[2] * scale.z, 0),
          Vec4(translation, 1)};
}

Joint Skeleton::find(std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  return name.empty() || found == names.end() ? no_joint : static_cast<Joint>(found - names.begin());
}

bool Skeleton::is_within(Joint joint, Joint ancestor) const {
  while (joint != no_joint && joint != ancestor) joint = parents[joint];
  return joint != no_joint;
}

void Skeleton::to_model(std::span<const Transform> pose, const Mat4& space, std::span<Mat4> model) const {
  for (Joint joint = 0; const Joint parent : parents) {
    const Mat4& above = parent == no_joint ? space : model[parent];
    const Float4 x = load_four<0>(above);
    const Float4 y = load_four<4>(above);
    const Float4 z = load_four<8>(above);
    const auto& [rotation, translation, scale] = pose[joint];
    const Float4 origin = x * translation.x + y * translation.y + z * translation.z + load_four<12>(above);
    // The rotation's matrix, as its diagonal and the two bands beside that.
    static_assert(offsetof(Quat, w) == 3 * sizeof(float));
    const Float4 turn = load_four(rotation);
    const Float4 twice = turn + turn;
    const Float4 squares = turn * twice;
    const Float4 products = turn * swizzle<1, 2, 0, 3>(twice);
    const Float4 twists = swizzle<2, 0, 1, 3>(twice) * turn[3];
    const Float4 diagonal = 1.0F - swizzle<1, 2, 0, 3>(squares) - swizzle<2, 0, 1, 3>(squares);
    const Float4 lower = products + twists;
    const Float4 upper = products - twists;
    store_four<0>(model[joint], (x * diagonal[0] + y * lower[0] + z * upper[2]) * scale.x);
    store_four<4>(model[joint], (x * upper[0] + y * diagonal[1] + z * lower[1]) * scale.y);
    store_four<8>(model[joint], (x * lower[2] + y * upper[1] + z * diagonal[2]) * scale.z);
    store_four<12>(model[joint++], origin);
  }
}

std::vector<Mat4> Skeleton::model_of(std::span<const Transform> pose, const Mat4& space) const {
  std::vector<Mat4> model(size());
  to_model(pose, space, model);
  return model;
}

Quat turn_between(Vec3 from, Vec3 to) {
  const float lengths = glm::length(from) * glm::length(to);
  if (lengths == 0) return no_rotation;
  if (const float w = lengths + glm::dot(from, to); w > 1e-6F * lengths)
    return glm::normalize(Quat(w, glm::cross(from, to)));
  return {0, glm::normalize(glm::cross(from, std::abs(from.x) > std::abs(from.y) ? up : Vec3(1, 0, 0)))};
}

Vec3 turn_vector(Quat turn) {
  if (turn.w < 0) turn = -turn;
  const Vec3 axis(turn.x, turn.y, turn.z);
  const float sine = glm::length(axis);
  return sine > 0 ? axis * (2 * portable::atan2(sine, turn.w) / sine) : Vec3(0);
}

Quat turn_of(Vec3 vector) {
  const float angle = glm::length(vector);
  return angle > 0 ? angle_axis(angle, vector / angle) : no_rotation;
}

}  // namespace skulk
