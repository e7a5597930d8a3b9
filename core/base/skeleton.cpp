#include "core/base/skeleton.h"

#include <algorithm>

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
  for (Joint joint = 0; joint < size(); ++joint) {
    const Mat4 above = parents[joint] == no_joint ? space : model[parents[joint]];
    const auto& [rotation, translation, scale] = pose[joint];
    const Mat3 axes = glm::mat3_cast(rotation);
    const auto turned = [&](Vec3 v) { return above[0] * v.x + above[1] * v.y + above[2] * v.z; };
    model[joint] = {turned(axes[0]) * scale.x, turned(axes[1]) * scale.y, turned(axes[2]) * scale.z,
                    turned(translation) + above[3]};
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
