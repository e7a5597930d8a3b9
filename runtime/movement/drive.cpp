#include "runtime/movement/drive.h"

#include "runtime/movement/motion.h"
#include "runtime/world/turn.h"
#include "runtime/world/world_terrain.h"

namespace skulk {

namespace {

bool has_room_to_stand(const Turn& turn, const Terrain& terrain, Vec3 feet) {
  const float radius = turn.archetype.radius;
  return !sweep_ball(terrain, feet + up * radius, radius,
                     up * std::max(0.0F, turn.archetype.height - 2 * radius));
}

/// What it turns to, as an offset on the ground plane. Zero leaves it as it is.
Vec3 look_of(const Turn& turn, const Motor& motor, Vec2 heading, Vec3 feet) {
  if (turn.mover.facing_owner != no_index) return turn.mover.facing - feet;
  if (motor.dash_left > 0) return motor.drift;
  if (motor.grapple.phase == HookPhase::flying || motor.grapple.holds()) return motor.grapple.tip - feet;
  return turn.mover.order.kind == OrderKind::face ? direction_of(turn.mover.order.yaw)
                                                  : Vec3(heading.x, 0, heading.y);
}

}  // namespace

void drive(const Turn& turn, Vec2 heading, float speed, const Avoidance& others, Body& body) {
  const ArchetypeDef& archetype = turn.archetype;
  const MovementDef& def = *turn.movement();
  Motor& motor = *turn.motor();
  const WorldTerrain terrain(turn.stage, turn.world());
  const NavRules rules = turn.rules();
  if (def.is_side_on != 0) heading = {glm::sign(std::round(heading.x * 100)), 0};
  if (archetype.nature.crouch_height > 0)
    body.is_crouched = turn.manner().wants_to_crouch != 0 ||
                               (body.is_crouched != 0 && !has_room_to_stand(turn, terrain, body.position))
                           ? 1
                           : 0;

  const auto restraint = [&](Vec2 movement) {
    movement = movement == Vec2(0) ? movement : others.limit(movement, true);
    const Vec2 outwards = on_ground(body.position - rules.tether.anchor) + movement;
    const float rope = std::max(rules.tether.radius, ground_distance(rules.tether.anchor, body.position));
    return glm::length(outwards) > rope ? movement - outwards * (1 - (rope - 1e-3F) / glm::length(outwards))
                                        : movement;
  };
  const auto situation = [&] {
    return std::tuple(motor.is_grounded, motor.dash_left > 0, motor.grapple.phase, motor.lit_wall);
  };
  const auto before = situation();
  const bool holds_jump =
      motor.jump_input == no_index || ((turn.world().controls.held >> motor.jump_input) & 1U) != 0;
  const Moved moved = move_body(
      def, {archetype.radius, body.is_crouched != 0 ? archetype.nature.crouch_height : archetype.height},
      terrain, {heading, speed, turn.manner().pace, holds_jump}, body.position, motor, restraint);
  // A press may be waiting for this.
  if (situation() != before) turn.mind.woken = 1;
  // Being carried is not walking.
  if (Cadence* cadence = turn.cadence()) cadence->last_position += moved.carried;

  body.jostle.velocity = on_ground(moved.feet - moved.carried - body.position) / step_seconds;
  body.speed = glm::length(body.jostle.velocity);
  body.position = glm::clamp(moved.feet, -max_coordinate, max_coordinate);
  body.yaw = wrap_degrees(body.yaw + moved.turned);
  if (const Vec3 look = look_of(turn, motor, heading, body.position); glm::length(on_ground(look)) > 0.05F)
    body.yaw = turned_towards(body.yaw, yaw_of(look), archetype.turn_rate);
  body.stance = motor.is_grounded == 0                                        ? Stance::airborne
                : motor.is_on_shadow != 0 || motor.foothold.piece != no_index ? Stance::borne
                                                                              : Stance::standing;
  const auto ground = turn.navigation.nearest(body.position, {}, {archetype.radius + 0.6F, 1});
  body.polygon = ground ? ground->polygon : 0;
}

}  // namespace skulk
