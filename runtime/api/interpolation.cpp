#include "runtime/api/interpolation.h"

#include "runtime/systems/camera/rig.h"
#include "runtime/systems/cinematics/tracks.h"

namespace skulk::api {
namespace {

/// Nothing travels at 90 m/s, so it was put there.
bool is_jump(Vec3 from, Vec3 to) {
  return glm::distance(from, to) > 1.5F;
}

/// Each axis keeps its length, which is close enough to a rotation for the turn of one step.
Mat4 between(const Mat4& from, const Mat4& to, float blend) {
  Mat4 result = from + (to - from) * blend;
  for (int axis = 0; axis < 3; ++axis) {
    const float wanted = glm::mix(glm::length(from[axis]), glm::length(to[axis]), blend);
    const float length = glm::length(result[axis]);
    if (2 * length <= wanted) return to;
    if (length > 0) result[axis] *= wanted / length;
  }
  return result;
}

}  // namespace

void Interpolation::keep_as_before() {
  has_before_ = true;
  before_.step = now_.step;
  before_.identities = now_.identities;
  before_.lifespans = now_.lifespans;
  before_.bodies = now_.bodies;
  before_.animation_states = now_.animation_states;
  before_.animators = now_.animators;
  before_.attachments = now_.attachments;
  before_.tracks = now_.tracks;
  before_.camera = now_.camera;
}

Index Interpolation::row_before(Index agent) const {
  return has_before_ ? agent_with_serial(before_, serial_of(now_, agent)) : no_index;
}

Mat4 Interpolation::moved(const Mat4& from, const Mat4& to) const {
  return is_jump(origin_of(from), origin_of(to)) ? to : between(from, to, blend_);
}

Interpolation::Placement Interpolation::body(Index agent) const {
  const Body& to = now_.bodies[agent];
  const Index row = row_before(agent);
  if (row == no_index || puppet_of(now_, agent) != nullptr ||
      is_jump(before_.bodies[row].position, to.position))
    return {to.position, to.yaw};
  const Body& from = before_.bodies[row];
  return {glm::mix(from.position, to.position, blend_),
          wrap_degrees(from.yaw + wrap_degrees(to.yaw - from.yaw) * blend_)};
}

std::span<const Mat4> Interpolation::pose(const LoadedLevel& level, Index agent) {
  const AgentPose to = pose_of(level, now_, agent, poser_);
  joints_.assign(to.joints.begin(), to.joints.end());
  morph_weights_.assign(to.morph_weights.begin(), to.morph_weights.end());
  Mat4 placement = to.placement;
  if (const Index row = row_before(agent);
      row != no_index && before_.identities[row].animation_state != no_index) {
    const AgentPose from = pose_of(level, before_, row, poser_);
    if (puppet_of(now_, agent) == nullptr) placement = moved(from.placement, placement);
    for (std::size_t joint = 0; joint < joints_.size(); ++joint)
      joints_[joint] = between(from.joints[joint], joints_[joint], blend_);
    for (std::size_t morph = 0; morph < morph_weights_.size(); ++morph)
      morph_weights_[morph] = glm::mix(from.morph_weights[morph], morph_weights_[morph], blend_);
  }
  for (Mat4& joint : joints_) joint = placement * joint;
  return joints_;
}

std::span<const float> Interpolation::morph_weights(const LoadedLevel& level, Index agent) {
  pose(level, agent);
  return morph_weights_;
}

Shot Interpolation::shot() const {
  const CameraState& camera = now_.camera;
  const bool has_cut = camera.blend == 0 && camera.now.age <= 1;
  return !has_before_ || has_cut ? camera.shot : blended(before_.camera.shot, camera.shot, blend_);
}

Mat4 Interpolation::attachment(Index index) const {
  return has_before_ ? moved(before_.attachments[index], now_.attachments[index]) : now_.attachments[index];
}

Mat4 Interpolation::mover(const Definitions& definitions, Index track) const {
  const Mat4 to = place_on_track(definitions, now_, {.track = track});
  if (!has_before_) return to;
  // The origin of a turning mover's transform may lie far from the mover, and sweep fast.
  const Mat4 from = place_on_track(definitions, before_, {.track = track});
  return Mat3(from) == Mat3(to) ? moved(from, to) : between(from, to, blend_);
}

}  // namespace skulk::api
