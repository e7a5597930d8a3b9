#pragma once

#include "runtime/mechanics/weapons/weapons.h"
#include "runtime/systems/level/spatial_index.h"

namespace skulk {

// Where shots go, and whom they meet. Nothing here changes the state, so nodes can ask it too.

/// m/s², for lobbed shots.
inline constexpr float shot_gravity = 9.81F;

/// What a shot is aimed at.
struct ShotTarget {
  Index agent = no_index;
  Vec3 feet{};
};

struct Ballistics {
  struct Hit {
    float share = 1;  ///< Of the line, up to what it met.
    Index victim = no_index;
  };

  /// Shots start at the eyes, so that an agent can hit whatever it sees.
  [[nodiscard]] Vec3 muzzle() const { return eyes_of(level.definitions, state, shooter); }
  /// The chest, or the head if only that shows, ahead of a target that moves. For a throw, its feet.
  [[nodiscard]] Vec3 aim_at(const ShotTarget& target) const;
  /// The velocity of the flattest throw that reaches the place without meeting a solid.
  [[nodiscard]] std::optional<Vec3> arc_to(Vec3 place) const;
  /// The same, or else a throw that at least goes that way.
  [[nodiscard]] Vec3 throw_to(Vec3 place) const;

  /// The first solid or body on a line.
  [[nodiscard]] Hit trace(Vec3 from, Vec3 to) const;
  /// The nearest friend whom a shot at the point could hurt, given its spread and its blast; or no_index.
  [[nodiscard]] Index friend_at_risk(Vec3 aim, Index target) const;
  /// From 1 at a blast's centre to 0 at its edge, or behind a wall.
  [[nodiscard]] float blast_share(Vec3 centre, Index agent) const;
  /// Metres from a line to an agent's body.
  [[nodiscard]] float clearance(Vec3 from, Vec3 to, Index agent) const;
  [[nodiscard]] bool is_friend(Index agent) const;

  /// Calls `visit` with each living body that may lie within `margin` of a line, in no useful order.
  template <class Visit>
  void for_each_body_near(Vec3 from, Vec3 to, float margin, const Visit& visit) const {
    const float reach = margin + bodies.widest_radius();
    bodies.within((from + to) / 2.0F, ground_distance(from, to) / 2 + reach, [&](Neighbour near) {
      if (distance_to_segment(on_ground(state.bodies[near.agent].position), on_ground(from), on_ground(to)) <=
          reach)
        visit(near.agent);
    });
  }

  const LoadedLevel& level;
  const State& state;
  const SpatialIndex& bodies;
  const WeaponDef& weapon;
  Index shooter = no_index;  ///< For a shot in flight, it may have gone.
};

}  // namespace skulk
