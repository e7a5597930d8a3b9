#pragma once

#include "runtime/data/definitions/movement_def.h"
#include "runtime/systems/physics/sweep.h"

namespace skulk {

/// Moves a capsule by sweeps alone, so that it never passes through a face.
class CharacterController {
 public:
  /// `reach` is the furthest that it will be asked to go, in all.
  CharacterController(const MovementDef& def, Capsule capsule, const Terrain& terrain, Vec3 feet,
                      float reach);

  /// As far as it gets in a straight line.
  std::optional<Contact> go(Vec3 movement, Index ignored = no_index);
  /// Along whatever it meets, which also takes its part out of `velocity`.
  void slide(Vec3 movement, Vec3& velocity);
  /// Sideways, along walls, and up nothing.
  void slide_level(Vec2 movement, Vec3& velocity);
  /// Sideways, up slopes and steps, and down to the ground. Gives that, if it is there. `floor` is the
  /// height of what it stands on.
  std::optional<Contact> walk(Vec2 movement, float floor, Vec3& velocity);
  /// Out of what has moved into it, but through nothing else.
  void make_room();

  [[nodiscard]] std::optional<Contact> probe(Vec3 movement) const {
    return obstacles_.sweep(capsule_, feet, movement);
  }
  [[nodiscard]] bool can_stand_on(const Contact& ground) const;

  Vec3 feet;

 private:
  [[nodiscard]] Vec3 in_its_plane(Vec3 vector) const {
    return def_.is_side_on != 0 ? vector * Vec3(1, 1, 0) : vector;
  }
  void slide(Vec3 movement, Vec3 axes, Vec3& velocity);
  std::optional<Contact> settle(float depth, float highest_step);

  const MovementDef& def_;
  Capsule capsule_;
  Obstacles obstacles_;
  float least_flatness_;
};

}  // namespace skulk
