#include "runtime/systems/movement/body_step.h"

namespace skulk {

BodyStep::BodyStep(const SweptBody& swept, const Terrain& terrain, Vec3 feet, Motor& motor,
                   const Restraint& restraint)
    : def(swept.def),
      capsule(swept.capsule),
      abilities(swept.abilities),
      terrain(terrain),
      motor(motor),
      carry(carry_of(feet)),
      body(def, capsule, terrain, feet, reach()),
      restraint_(restraint) {}

Moved BodyStep::take() {
  Moved moved{.carried = -body.feet};
  if (motor.foothold.piece != no_index) {
    body.go(carry, motor.is_on_virtual_floor != 0 ? no_index : motor.foothold.piece.index);
    if (motor.is_on_virtual_floor == 0)
      moved.turned = wrap_degrees(yaw_of(terrain.frame_of(motor.foothold.piece)[2]) - motor.floor_yaw);
  }
  moved.carried += body.feet;
  motor.floor += moved.carried.y;
  body.make_room();
  if (std::ranges::none_of(abilities, [this](const MovementAbility* each) { return each->move(*this); }))
    motor.is_grounded != 0 ? walk() : fly();
  for (const MovementAbility* ability : abilities) ability->finish(*this);
  moved.feet = body.feet;
  return moved;
}

Vec3 BodyStep::place_of(const Foothold& hold) const {
  return hold.piece == no_index ? hold.point : transform_point(terrain.frame_of(hold.piece), hold.point);
}

Foothold BodyStep::hold_at(Index piece, Vec3 place) const {
  return {piece, piece == no_index ? place : transform_point(glm::inverse(terrain.frame_of(piece)), place)};
}

Vec3 BodyStep::carry_of(Vec3 feet) const {
  if (motor.foothold.piece == no_index) return {};
  const Vec3 place = place_of(motor.foothold);
  Vec3 target = motor.is_on_virtual_floor != 0 ? feet : place;
  for (const MovementAbility* ability : motor.is_on_virtual_floor != 0 ? abilities : Abilities())
    target = ability->follow_floor(*this, place, feet).value_or(target);
  return glm::length(target - feet) <= furthest_carry ? target - feet : Vec3(0);
}

float BodyStep::reach() const {
  float distance = glm::length(carry);
  float speed = glm::length(motor.velocity()) + def.gravity() * step_seconds / def.least_jump;
  for (const MovementAbility* ability : abilities) {
    const MovementAbility::Reach more = ability->reach(def, motor);
    distance += more.distance;
    speed += more.speed;
  }
  return distance + speed * step_seconds;
}

Vec2 BodyStep::stride() const {
  const Vec2 wanted = on_ground(motor.velocity()) * step_seconds;
  return restraint_ ? restraint_(wanted) : wanted;
}

void BodyStep::stand_on(float floor, Foothold hold, bool is_virtual) {
  motor.is_grounded = 1;
  motor.is_on_virtual_floor = is_virtual ? 1 : 0;
  motor.floor = floor;
  motor.foothold = hold;
  motor.floor_yaw = hold.piece == no_index ? 0 : yaw_of(terrain.frame_of(hold.piece)[2]);
  motor.drift.y = motor.air_time = motor.rise_gravity = motor.fall_gravity = 0;
  motor.has_jumped = motor.has_dashed = motor.may_cut_jump = 0;
}

void BodyStep::stand_on(const Contact& ground) {
  // Taking the same foothold afresh at each step would add up its rounding.
  const bool has_stayed = motor.is_grounded != 0 && motor.is_on_virtual_floor == 0 &&
                          ground.piece == motor.foothold.piece &&
                          glm::distance(place_of(motor.foothold), body.feet) < 1e-3F;
  stand_on(ground.point.y, has_stayed ? motor.foothold : hold_at(ground.piece, body.feet), false);
}

bool BodyStep::find_virtual_floor(float lowest, float highest) {
  return std::ranges::any_of(
      abilities, [&](const MovementAbility* each) { return each->find_floor(*this, lowest, highest); });
}

void BodyStep::walk() {
  const Vec2 movement = stride();
  if (const auto ground = body.walk(movement, motor.floor, motor.drift)) return stand_on(*ground);
  const float step = def.step_height + glm::length(movement) * portable::tan(glm::radians(def.slope));
  if (find_virtual_floor(body.feet.y - step, std::max(body.feet.y, motor.floor) + step)) return;
  motor.is_grounded = motor.is_on_virtual_floor = 0;
  motor.foothold = {};
}

void BodyStep::fly() {
  const float start = body.feet.y;
  const float rise = fall(def, motor);
  body.slide_level(stride(), motor.drift);
  const auto hit = body.go(up * rise);
  if (hit && rise <= 0 && body.can_stand_on(*hit)) return stand_on(*hit);
  if (hit) {
    motor.may_cut_jump = 0;
    body.slide(up * (rise - (body.feet.y - start)), motor.drift);
  }
  if (rise <= 0 && find_virtual_floor(body.feet.y, start + def.step_height)) return;
  // Wedged between faces that are each too steep, it may still jump out.
  if (hit && rise < 0 && body.feet.y > start + rise / 100) stand_on(*hit);
}

Moved move_body(const SweptBody& swept, const Terrain& terrain, const Steering& steering, Vec3 feet,
                Motor& motor, const Restraint& restraint) {
  apply_impulses(swept.def, swept.abilities, steering, feet + up * swept.capsule.half_height(), motor);
  return BodyStep(swept, terrain, feet, motor, restraint).take();
}

}  // namespace skulk
