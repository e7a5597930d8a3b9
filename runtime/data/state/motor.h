#pragma once

#include "core/base/math.h"
#include "runtime/data/base/ref.h"

namespace skulk {

// The state of a swept body: one that collides with solids instead of keeping to the navmesh.

enum class HookPhase : std::uint8_t { stowed, flying, returning, reeling, hanging };

/// A point on a moving solid (a piece), or a fixed point in the world if `piece` is no_index.
struct Foothold {
  BindingRef<PieceDef> piece;
  Vec3 point{};  ///< In the piece's space.
  SKULK_FIELDS(piece, point)
};

struct Grapple {
  HookPhase phase = HookPhase::stowed;
  Vec3 tip{};
  Vec3 direction{};
  Foothold anchor;
  float rope = 0;  ///< The rope's length in metres, from the body's middle.
  SKULK_FIELDS(phase, tip, direction, anchor, rope)

  [[nodiscard]] bool holds() const { return phase >= HookPhase::reeling; }
};

/// The moves that the agent's brain requests in the think phase. No other agent reads them.
struct Impulses {
  std::uint8_t jumps = 0;
  Vec3 dash{};  ///< The direction to dash in, or zero.
  Vec3 hook{};  ///< The direction to fire the hook in, or zero.
  SKULK_FIELDS(jumps, dash, hook)
};

struct Motor {
  Impulses asked;
  OptionalRef<row::Input> jump_input;  ///< Releasing this input shortens the jump.

  Vec2 heading{0, 1};   ///< Unit vector of the latest steering input.
  float speed = 0;      ///< Along the heading, in m/s.
  float top_speed = 0;  ///< The speed that it last sped up towards, from which it slows down.
  Vec3 drift{};         ///< The velocity that it does not steer: falling, dashing, swinging or being thrown.

  std::uint8_t is_grounded = 0;
  std::uint8_t is_on_virtual_floor = 0;  ///< A MovementAbility holds it up where there is no solid.
  float floor = 0;                       ///< The height of what it stands on.
  Foothold foothold;  ///< Its feet, or on a virtual floor the point that the floor moves with.
  float floor_yaw = 0;
  Index lit_wall = no_index;  ///< For shadow walking: which of the lit walls its shadow falls on.
  Vec3 shadow{};              ///< Where its shadow falls on `lit_wall`.

  float air_time = 0;
  std::uint8_t has_jumped = 0;
  std::uint8_t may_cut_jump = 0;
  float rise_gravity = 0;  ///< Gravity during a shortened jump. Zero means the normal gravity.
  float fall_gravity = 0;
  Step dash_left = 0;
  std::uint8_t has_dashed = 0;  ///< Since it last stood or hooked on.
  Grapple grapple;
  Vec3 rests_at{infinity};  ///< Its feet, if the last step found it standing still on a fixed floor.
  SKULK_FIELDS(asked, jump_input, heading, speed, top_speed, drift, is_grounded, is_on_virtual_floor, floor,
               foothold, floor_yaw, lit_wall, shadow, air_time, has_jumped, may_cut_jump, rise_gravity,
               fall_gravity, dash_left, has_dashed, grapple, rests_at)
  SKULK_FORMERLY({"is_on_virtual_floor", "is_on_shadow"})

  [[nodiscard]] Vec3 velocity() const { return drift + Vec3(heading.x, 0, heading.y) * speed; }
};

}  // namespace skulk
