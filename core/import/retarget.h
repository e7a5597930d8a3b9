#pragma once

#include "core/import/bone_map.h"

namespace skulk {

/// A skeleton, and the transform that makes it Y-up and facing +Z.
struct PlacedSkeleton {
  const Skeleton& skeleton;
  Mat4 space{1};
};

/// An animator's corrections to what a Retargeter does by itself.
struct RetargetFixes {
  /// For each target joint, or empty: degrees about the character's axes, by which it and the joints below it
  /// are turned to match the source's rest pose.
  std::vector<Vec3> rest_turns;
  // The target's limbs that bend so that their ends go where the source's do.
  std::vector<Limb> legs;
  std::vector<Limb> arms;
};

/// Retargets poses from one skeleton to another.
///
/// If the skeletons match in names and proportions, transforms are copied. Otherwise each joint takes its
/// source's rotation from rest, so joint axes may differ and a T-pose can drive an A-pose. Bone lengths are
/// kept, and translations, such as the hips', are scaled by the ratio of the skeletons' sizes.
class Retargeter {
 public:
  Retargeter(PlacedSkeleton from, PlacedSkeleton to, BoneMap map, RetargetFixes fixes = {});

  /// Converts a pose of `from` to a pose of `to`.
  [[nodiscard]] std::vector<Transform> operator()(std::span<const Transform> pose) const;

 private:
  [[nodiscard]] bool is_same_build() const;
  void align_rests();
  void find_strays();
  /// `theirs` is the source's pose in model space.
  void reach_goals(std::span<const Mat4> theirs, std::span<Transform> pose) const;

  PlacedSkeleton from_;
  PlacedSkeleton to_;
  BoneMap map_;
  RetargetFixes fixes_;
  std::vector<Mat4> from_rest_;
  std::vector<Mat4> to_rest_;
  std::vector<Joint> anchors_;  ///< For each target joint, its nearest mapped ancestor.
  std::vector<Quat> aligned_;   ///< Each target joint's rotation when posed like the source's rest pose.
  float size_ratio_ = 1;
  bool copies_ = false;
  /// Hands and feet that are not parented to their limb, as in IK rigs. Each is paired with the target joint
  /// that is mapped to its parent in the source skeleton.
  std::vector<std::pair<Joint, Joint>> strays_;
};

}  // namespace skulk
