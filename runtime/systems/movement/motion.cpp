#include "runtime/systems/movement/motion.h"

#include "runtime/systems/movement/character_controller.h"
#include "runtime/systems/physics/shadows.h"

namespace skulk {

namespace {

class BodyStep {
 public:
  BodyStep(const MovementDef& def, Capsule capsule, const Terrain& terrain, Vec3 feet, Motor& motor,
           const Restraint& restraint)
      : def_(def),
        capsule_(capsule),
        terrain_(terrain),
        motor_(motor),
        grapple_(motor.grapple),
        restraint_(restraint),
        walls_(def.walks_on_shadows != 0 ? terrain.lit_walls() : std::vector<LitWall>()),
        carry_(carry_of(feet)),
        body_(def, capsule, terrain, feet, reach()) {}

  Moved take() {
    Moved moved{.carried = -body_.feet};
    if (motor_.foothold.piece != no_index) {
      body_.go(carry_, motor_.is_on_shadow != 0 ? no_index : motor_.foothold.piece.index);
      if (motor_.is_on_shadow == 0)
        moved.turned = wrap_degrees(yaw_of(terrain_.frame_of(motor_.foothold.piece)[2]) - motor_.floor_yaw);
    }
    moved.carried += body_.feet;
    motor_.floor += moved.carried.y;
    body_.make_room();
    move_hook();
    if (grapple_.holds()) {
      swing();
    } else if (motor_.is_grounded != 0) {
      walk();
    } else {
      fly();
    }
    find_shadow();
    moved.feet = body_.feet;
    return moved;
  }

 private:
  /// The most that a platform or an anchor takes a body along in one step.
  static constexpr float furthest_carry = 3;

  [[nodiscard]] Vec3 middle() const { return body_.feet + up * capsule_.half_height(); }
  [[nodiscard]] Vec3 place_of(const Foothold& hold) const {
    return hold.piece == no_index ? hold.point : transform_point(terrain_.frame_of(hold.piece), hold.point);
  }
  [[nodiscard]] Foothold hold_at(Index piece, Vec3 place) const {
    return {piece,
            piece == no_index ? place : transform_point(glm::inverse(terrain_.frame_of(piece)), place)};
  }

  [[nodiscard]] Vec3 carry_of(Vec3 feet) const {
    if (motor_.foothold.piece == no_index || (motor_.is_on_shadow != 0 && motor_.lit_wall >= walls_.size()))
      return {};
    const Vec3 place = place_of(motor_.foothold);
    const Vec3 carry =
        (motor_.is_on_shadow != 0 ? in_line_with(walls_[motor_.lit_wall], place, feet) : place) - feet;
    return glm::length(carry) <= furthest_carry ? carry : Vec3(0);
  }

  [[nodiscard]] float reach() const {
    const bool has_rope = grapple_.phase != HookPhase::stowed;
    return glm::length(carry_) + (has_rope ? furthest_carry : 0) +
           (glm::length(motor_.velocity()) + def_.gravity() * step_seconds / def_.least_jump +
            (has_rope ? def_.reel_speed : 0)) *
               step_seconds;
  }

  [[nodiscard]] Vec2 stride() const {
    const Vec2 wanted = on_ground(motor_.velocity()) * step_seconds;
    return restraint_ ? restraint_(wanted) : wanted;
  }

  void stand_on(float floor, Foothold hold, bool is_shadow) {
    motor_.is_grounded = 1;
    motor_.is_on_shadow = is_shadow ? 1 : 0;
    motor_.floor = floor;
    motor_.foothold = hold;
    motor_.floor_yaw = hold.piece == no_index ? 0 : yaw_of(terrain_.frame_of(hold.piece)[2]);
    motor_.drift.y = motor_.air_time = motor_.rise_gravity = motor_.fall_gravity = 0;
    motor_.has_jumped = motor_.has_dashed = motor_.may_cut_jump = 0;
  }

  void stand_on(const Contact& ground) {
    // Taking the same foothold afresh at each step would add up its rounding.
    const bool has_stayed = motor_.is_grounded != 0 && motor_.is_on_shadow == 0 &&
                            ground.piece == motor_.foothold.piece &&
                            glm::distance(place_of(motor_.foothold), body_.feet) < 1e-3F;
    stand_on(ground.point.y, has_stayed ? motor_.foothold : hold_at(ground.piece, body_.feet), false);
  }

  /// On the highest edge of a shadow between two heights, where it has no floor.
  bool stand_on_shadow(float lowest, float highest) {
    find_shadow();
    if (motor_.lit_wall == no_index) return false;
    const LitWall& wall = walls_[motor_.lit_wall];
    const std::vector<ShadowEdge> edges = shadow_edges(wall, casters_of(wall, terrain_), body_.feet);
    const auto above = std::ranges::upper_bound(edges, highest, {}, &ShadowEdge::height);
    if (above == edges.begin() || (above - 1)->height < lowest) return false;
    if (const auto floor = body_.probe(-up * capsule_.height); floor && body_.can_stand_on(*floor))
      return false;
    const ShadowEdge& edge = *(above - 1);
    body_.go(up * (edge.height - body_.feet.y));
    stand_on(edge.height, hold_at(edge.piece, edge.caster), true);
    return true;
  }

  void find_shadow() {
    motor_.lit_wall = no_index;
    for (Index wall = 0; wall < walls_.size() && motor_.lit_wall == no_index; ++wall) {
      const auto spot = shadow_of(walls_[wall], body_.feet);
      motor_.lit_wall = spot ? wall : no_index;
      motor_.shadow = spot.value_or(Vec3(0));
    }
  }

  void walk() {
    const Vec2 movement = stride();
    if (const auto ground = body_.walk(movement, motor_.floor, motor_.drift)) return stand_on(*ground);
    const float step = def_.step_height + glm::length(movement) * portable::tan(glm::radians(def_.slope));
    if (stand_on_shadow(body_.feet.y - step, std::max(body_.feet.y, motor_.floor) + step)) return;
    motor_.is_grounded = motor_.is_on_shadow = 0;
    motor_.foothold = {};
  }

  void fly() {
    const float start = body_.feet.y;
    const float rise = fall(def_, motor_);
    body_.slide_level(stride(), motor_.drift);
    const auto hit = body_.go(up * rise);
    if (hit && rise <= 0 && body_.can_stand_on(*hit)) return stand_on(*hit);
    if (hit) {
      motor_.may_cut_jump = 0;
      body_.slide(up * (rise - (body_.feet.y - start)), motor_.drift);
    }
    if (rise <= 0 && stand_on_shadow(body_.feet.y, start + def_.step_height)) return;
    // Wedged between faces that are each too steep, it may still jump out.
    if (hit && rise < 0 && body_.feet.y > start + rise / 100) stand_on(*hit);
  }

  void move_hook() {
    constexpr float tip_radius = 0.05F;
    const float flight = def_.hook_speed * step_seconds;
    if (grapple_.phase == HookPhase::returning) {
      const float left = glm::distance(grapple_.tip, middle());
      grapple_ = left <= 2 * flight
                     ? Grapple()
                     : Grapple{HookPhase::returning, glm::mix(grapple_.tip, middle(), 2 * flight / left)};
    }
    if (grapple_.phase != HookPhase::flying) return;
    const float left = std::max(0.0F, def_.hook_range - glm::distance(grapple_.tip, middle()));
    const auto hit =
        sweep_ball(terrain_, grapple_.tip, tip_radius, grapple_.direction * std::min(flight, left));
    grapple_.tip += grapple_.direction * (hit ? hit->distance : std::min(flight, left));
    if (left <= flight) grapple_.phase = HookPhase::returning;
    if (!hit) return;
    launch(motor_, motor_.velocity());
    motor_.speed = 0;
    motor_.has_dashed = 0;
    grapple_ = {HookPhase::reeling,
                grapple_.tip,
                {},
                hold_at(hit->piece, grapple_.tip),
                glm::distance(grapple_.tip, middle())};
  }

  void swing() {
    const float arms_length = capsule_.half_height() + 0.2F;
    const Vec3 anchor_moved = place_of(grapple_.anchor) - grapple_.tip;
    grapple_.tip += anchor_moved;
    const Vec3 start = body_.feet;
    Vec3 movement = anchor_moved;
    if (grapple_.phase == HookPhase::reeling && grapple_.rope > arms_length) {
      fall(def_, motor_);
      const Vec3 inwards = glm::normalize(grapple_.tip - middle());
      motor_.drift += inwards * std::max(0.0F, def_.reel_speed - glm::dot(motor_.drift, inwards));
      movement = motor_.drift * std::min(step_seconds, grapple_.rope / glm::length(motor_.drift));
    }
    const Vec3 outwards = middle() + movement - grapple_.tip;
    if (const float stretched = glm::length(outwards); stretched > grapple_.rope)
      movement -= outwards * (1 - grapple_.rope / stretched);
    if (glm::length(anchor_moved) <= furthest_carry) body_.slide(movement, motor_.drift);

    const auto is_overstretched = [&] {
      return glm::distance(grapple_.tip, middle()) > grapple_.rope + Obstacles::skin / 2;
    };
    if (is_overstretched()) body_.feet = start;
    // An anchor that moves on without it tears loose.
    if (is_overstretched()) return launch(motor_, motor_.drift);
    grapple_.rope = std::min(grapple_.rope, glm::distance(grapple_.tip, middle()));
    if (grapple_.rope > arms_length) return;
    grapple_.phase = HookPhase::hanging;
    motor_.drift = {};
  }

  const MovementDef& def_;
  Capsule capsule_;
  const Terrain& terrain_;
  Motor& motor_;
  Grapple& grapple_;
  const Restraint& restraint_;
  std::vector<LitWall> walls_;
  Vec3 carry_;
  CharacterController body_;
};

}  // namespace

Moved move_body(const MovementDef& def, Capsule capsule, const Terrain& terrain, const Steering& steering,
                Vec3 feet, Motor& motor, const Restraint& restraint) {
  apply_impulses(def, steering, feet + up * capsule.half_height(), motor);
  return BodyStep(def, capsule, terrain, feet, motor, restraint).take();
}

}  // namespace skulk
