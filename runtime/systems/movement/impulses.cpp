#include "runtime/systems/movement/impulses.h"

#include <utility>

#include "runtime/systems/movement/ramp.h"

namespace skulk {

namespace {

bool is_held(Abilities abilities, const Motor& motor) {
  return hold_of(abilities, motor) != MovementAbility::Hold::none;
}

void follow_ramps(const MovementDef& def, Abilities abilities, const Steering& steering, Motor& motor) {
  const bool stands = motor.is_grounded != 0;
  const bool steers =
      steering.heading != Vec2(0) && steering.speed > 0 && def.walks != 0 && !is_held(abilities, motor);
  const float wanted = !steers ? 0 : stands ? steering.speed : def.air_speed();
  if (steers) motor.heading = steering.heading;
  // The ground's speed is not carried into the air.
  if (!stands) motor.speed = std::min(motor.speed, def.air_speed());
  if (wanted > 0 && motor.speed <= wanted) {
    motor.top_speed = wanted;
    motor.speed =
        wanted * SpeedRamp::speeding_up(def, steering.pace).after(motor.speed / wanted, step_seconds);
  } else if (motor.speed > 0) {
    motor.speed = std::max(
        wanted, motor.top_speed *
                    SpeedRamp::slowing_down(def, stands).after(motor.speed / motor.top_speed, step_seconds));
  }
}

/// Bends the rest of the jump, so that its height and its time shrink by the same share.
void cut_jump_short(const MovementDef& def, Motor& motor) {
  const float risen = 1 - squared(motor.drift.y / def.take_off_speed());
  const float share = glm::mix(def.least_jump, 1.0F, risen);
  motor.rise_gravity = def.gravity() / def.least_jump;
  const float falling = share * def.jump_seconds - motor.air_time - motor.drift.y / motor.rise_gravity;
  motor.fall_gravity = 2 * share * def.jump_height / (falling * falling);
}

void start_jump(const MovementDef& def, Abilities abilities, Motor& motor) {
  const bool swings = hold_of(abilities, motor) == MovementAbility::Hold::swinging;
  launch(abilities, motor, {motor.drift.x, swings ? motor.drift.y : def.take_off_speed(), motor.drift.z});
  motor.may_cut_jump = swings ? 0 : 1;
}

void start_dash(const MovementDef& def, Abilities abilities, Vec3 direction, Motor& motor) {
  // Within this of the level, a dash from the ground stays on it.
  constexpr float level = 0.1F;
  Vec3 velocity = motor.drift;
  for (int axis = 0; axis < 3; ++axis) {
    if (velocity[axis] * direction[axis] < 0) velocity[axis] = 0;
  }
  velocity += direction * def.dash_speed;
  if (glm::dot(motor.heading, on_ground(direction)) < 0) motor.speed = 0;
  motor.has_dashed = motor.is_grounded != 0 ? 0 : 1;
  if (motor.is_grounded == 0 || direction.y > level) launch(abilities, motor, velocity);
  motor.drift = motor.is_grounded != 0 ? velocity * Vec3(1, 0, 1) : velocity;
  motor.dash_left = std::max(steps_in(def.dash_seconds), 1U);
}

}  // namespace

bool can_jump(const MovementDef& def, Abilities abilities, const Motor& motor) {
  return motor.is_grounded != 0 || is_held(abilities, motor) ||
         (motor.has_jumped == 0 && motor.air_time < def.coyote_time);
}

bool can_dash(const Motor& motor) {
  return motor.has_dashed == 0 && motor.dash_left == 0;
}

void launch(Abilities abilities, Motor& motor, Vec3 velocity) {
  for (const MovementAbility* ability : abilities) ability->let_go(motor);
  motor.drift = velocity;
  motor.is_grounded = motor.is_on_virtual_floor = motor.may_cut_jump = 0;
  motor.foothold = {};
  motor.has_jumped = 1;
  motor.air_time = motor.rise_gravity = motor.fall_gravity = 0;
  motor.dash_left = 0;
}

void apply_impulses(const MovementDef& def, Abilities abilities, const Steering& steering, Vec3 middle,
                    Motor& motor) {
  if (motor.dash_left > 0) --motor.dash_left;
  const Impulses asked = std::exchange(motor.asked, {});
  if (asked.jumps != 0) start_jump(def, abilities, motor);
  if (asked.dash != Vec3(0)) start_dash(def, abilities, asked.dash, motor);
  for (const MovementAbility* ability : abilities) ability->start(asked, middle, motor);
  if (motor.drift.y <= 0) motor.may_cut_jump = 0;
  if (!steering.holds_jump && std::exchange(motor.may_cut_jump, 0) != 0) cut_jump_short(def, motor);
  follow_ramps(def, abilities, steering, motor);

  const float sliding = glm::length(on_ground(motor.drift));
  if (sliding == 0 || motor.dash_left > 0 || is_held(abilities, motor)) return;
  const float kept =
      std::max(0.0F, 1 - (motor.is_grounded != 0 ? def.friction : def.drag) * step_seconds / sliding);
  motor.drift *= Vec3(kept, 1, kept);
}

float fall(const MovementDef& def, Motor& motor) {
  motor.air_time += step_seconds;
  float& velocity = motor.drift.y;
  if (motor.dash_left > 0) return velocity * step_seconds;
  const float rising = motor.rise_gravity > 0 ? motor.rise_gravity : def.gravity();
  const float falling = motor.fall_gravity > 0 ? motor.fall_gravity : def.gravity();
  const float to_apex = std::clamp(velocity / rising, 0.0F, step_seconds);
  const float before = velocity;
  const float between = before - rising * to_apex;
  velocity = std::max(between - falling * (step_seconds - to_apex), std::min(between, -def.fall_speed));
  return ((before + between) * to_apex + (between + velocity) * (step_seconds - to_apex)) / 2;
}

}  // namespace skulk
