#pragma once

#include "runtime/data/animation/animator.h"
#include "runtime/systems/pose/ik.h"

namespace skulk {

/// Works out poses. It holds only scratch space, and allocates none once it has met its largest skeleton.
class Poser {
 public:
  /// Each joint's transform in the character's space, valid until the next call. With a null `ground`, the
  /// ground is level. `moved` is how far the body has gone since the animator's last step, or zero if its
  /// feet may not lock.
  std::span<const Mat4> pose(const AnimationDef& animation, const Animator& animator,
                             const Ground* ground = nullptr, const Travel& moved = {});
  /// The weight of each morph target in the last pose, valid until the next.
  [[nodiscard]] std::span<const float> morph_weights() const { return morph_weights_; }

 private:
  using Pose = std::vector<Transform>;

  void sample(const AnimationDef& animation, const LayerDef& layer, const Playback& playback, Pose& out);
  void sample(const AnimationDef& animation, const LayerDef& layer, const Mix& mix, Pose& out);
  void add_inertialization(const AnimationDef& animation, const Inertialization& inertialization);

  Pose below_;  ///< The layers so far.
  Pose layer_;
  Pose fading_;
  std::array<Pose, 4> moments_;  ///< An inertialization's two poses, and both a step later.
  std::vector<Mat4> model_;
  std::vector<float> morph_weights_;
};

/// Where a socket is in a pose. It has no scale.
Mat4 socket_in(const SocketDef& socket, std::span<const Mat4> pose);

}  // namespace skulk
