#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/math.h"

namespace skulk {

/// The index of a joint in a Skeleton.
using Joint = std::uint32_t;
inline constexpr Joint no_joint = ~Joint{0};
inline constexpr std::size_t max_joints = 1024;

inline constexpr Quat no_rotation{1, 0, 0, 0};

/// A joint in its parent's space: scaled, then turned, then moved.
struct Transform {
  Quat rotation = no_rotation;
  Vec3 translation{};
  Vec3 scale{1};
  SKULK_FIELDS(rotation, translation, scale)

  /// Any shear is lost.
  static Transform of(const Mat4& matrix);
  [[nodiscard]] Mat4 matrix() const;
};

/// Interpolates linearly, taking the shortest arc for the rotation.
inline Transform mix(const Transform& from, const Transform& to, float share) {
  return {glm::normalize(from.rotation * (1 - share) +
                         to.rotation * std::copysign(share, glm::dot(from.rotation, to.rotation))),
          glm::mix(from.translation, to.translation, share), glm::mix(from.scale, to.scale, share)};
}

/// Every node of a character, each after its parent. Names may repeat, or be empty.
struct Skeleton {
  std::vector<std::string> names;
  std::vector<Joint> parents;
  std::vector<Transform> rest;
  /// The last joints stand for morph targets, so that these blend, layer and trim as bones do. Each is a
  /// child of its mesh's node, and has its weight as its translation's X.
  Joint morph_count = 0;
  SKULK_FIELDS(names, parents, rest, morph_count)

  [[nodiscard]] Joint size() const { return static_cast<Joint>(parents.size()); }
  [[nodiscard]] Joint first_morph() const { return size() - morph_count; }
  /// The first joint with this name, or no_joint.
  [[nodiscard]] Joint find(std::string_view name) const;
  /// Whether `joint` is `ancestor` or one of its descendants.
  [[nodiscard]] bool is_within(Joint joint, Joint ancestor) const;
  /// Converts a pose from parent-relative transforms to model-space matrices. `space` is applied to the
  /// roots.
  void to_model(std::span<const Transform> pose, const Mat4& space, std::span<Mat4> model) const;
  [[nodiscard]] std::vector<Mat4> model_of(std::span<const Transform> pose,
                                           const Mat4& space = Mat4(1)) const;
};

inline Vec3 origin_of(const Mat4& transform) {
  return transform[3];
}
inline Quat rotation_of(const Mat4& transform) {
  return Transform::of(transform).rotation;
}

/// The shortest turn that takes one direction to another. Neither need have unit length.
Quat turn_between(Vec3 from, Vec3 to);
/// The rotation vector of `turn`: its axis times its angle in radians, along the shorter arc.
Vec3 turn_vector(Quat turn);
Quat turn_of(Vec3 vector);

}  // namespace skulk
