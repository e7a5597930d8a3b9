#pragma once

#include "runtime/systems/animation/attachments.h"

namespace skulk::api {

/// What a game draws between two steps. Whatever has jumped is shown where it now is.
class Interpolation {
 public:
  struct Placement {
    Vec3 position{};
    float yaw = 0;
  };

  /// `state` must outlive this object.
  explicit Interpolation(const State& state) : now_(state) {}

  /// Call before the last step of a frame.
  void keep_as_before();
  /// Shows the state as it is, until the next `keep_as_before`.
  void forget() { has_before_ = false; }
  /// From 0 at the step before to 1 at the last step.
  void set_blend(float blend) { blend_ = blend; }
  [[nodiscard]] float blend() const { return has_before_ ? blend_ : 1; }

  [[nodiscard]] Placement body(Index agent) const;
  /// The world transforms of an animated agent's joints, valid until the next call.
  std::span<const Mat4> pose(const LoadedLevel& level, Index agent);
  /// Likewise, the weights of its morph targets.
  std::span<const float> morph_weights(const LoadedLevel& level, Index agent);
  [[nodiscard]] Shot shot() const;
  [[nodiscard]] Mat4 attachment(Index index) const;
  [[nodiscard]] Mat4 mover(const Definitions& definitions, Index track) const;

 private:
  /// The agent's row in the state before, or no_index.
  [[nodiscard]] Index row_before(Index agent) const;
  [[nodiscard]] Mat4 moved(const Mat4& from, const Mat4& to) const;

  const State& now_;
  State before_;  ///< Only the tables that are drawn.
  bool has_before_ = false;
  float blend_ = 1;
  Poser poser_;
  std::vector<Mat4> joints_;
  std::vector<float> morph_weights_;
};

}  // namespace skulk::api
