#include "runtime/systems/animation/aim.h"

namespace skulk {

namespace {

/// Zero if it aims at nothing.
Vec3 line_of_aim(const AgentContext& context) {
  const Vec3 feet = context.body().position;
  if (const CameraState& camera = context.world().camera;
      context.is_controlled() && camera.now.camera != no_index &&
      context.definitions().cameras[camera.now.camera].is_steered())
    return camera.shot.target - camera.shot.eye;
  if (context.locomotion.facing_owner != no_index) return context.locomotion.facing - feet;
  if (const Animator* animator = context.animator_in_use();
      animator != nullptr && animator->gaze.owner != no_index)
    return (animator->gaze.agent == no_index ? animator->gaze.point : context.eyes_of(animator->gaze.agent)) -
           context.eyes_of(context.self);
  const Percept* target = context.perception().target();
  return target != nullptr && target->level == Alertness::alert ? target->last_known - feet : Vec3(0);
}

}  // namespace

Vec2 aim_of(const AgentContext& context) {
  const Vec3 line = line_of_aim(context);
  const float reach = glm::length(on_ground(line));
  if (!std::isfinite(reach + line.y) || reach == 0) return {};
  return {wrap_degrees(context.body().yaw - yaw_of(line)), glm::degrees(portable::atan2(line.y, reach))};
}

}  // namespace skulk
