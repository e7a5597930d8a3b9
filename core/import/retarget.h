#pragma once

#include "core/import/bone_map.h"

namespace skulk {

/// A skeleton, and what stands it upright, facing +Z.
struct PlacedSkeleton {
  const Skeleton& skeleton;
  Mat4 space{1};
};

/// Carries poses from one skeleton to another.
///
/// Between skeletons of the same build, a joint takes the other's transform as it is. Otherwise it turns from
/// rest as the other does, so their axes may differ, and one may rest in a T and the other in an A. It keeps
/// its own length, and any movement of its own, such as the hips', is scaled by the skeletons' sizes.
class Retargeter {
 public:
  Retargeter(PlacedSkeleton from, PlacedSkeleton to, BoneMap map);

  /// A pose of the first skeleton, as one of the second.
  [[nodiscard]] std::vector<Transform> operator()(std::span<const Transform> pose) const;

 private:
  [[nodiscard]] bool is_same_build() const;
  void align_rests();
  void find_strays();

  PlacedSkeleton from_;
  PlacedSkeleton to_;
  BoneMap map_;
  std::vector<Mat4> from_rest_;
  std::vector<Mat4> to_rest_;
  std::vector<Joint> anchors_;  ///< For each joint, the nearest above it that is mapped.
  std::vector<Quat> aligned_;   ///< Its rotation when it lies as the other does at rest.
  float size_ratio_ = 1;
  bool copies_ = false;
  /// Each joint that does not hang from what carries it in the other skeleton, with that carrier. Rigs made
  /// for IK have such feet.
  std::vector<std::pair<Joint, Joint>> strays_;
};

}  // namespace skulk
