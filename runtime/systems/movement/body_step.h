#pragma once

#include "runtime/systems/movement/character_controller.h"
#include "runtime/systems/movement/motion.h"

namespace skulk {

/// A swept body's step in progress. It implements `move_body`, and is passed to each MovementAbility.
class BodyStep {
 public:
  /// The most metres that a platform or an anchor takes a body along in one step.
  static constexpr float furthest_carry = 3;

  BodyStep(const SweptBody& swept, const Terrain& terrain, Vec3 feet, Motor& motor,
           const Restraint& restraint);

  Moved take();

  [[nodiscard]] Vec3 middle() const { return body.feet + up * capsule.half_height(); }
  /// Where a foothold is now.
  [[nodiscard]] Vec3 place_of(const Foothold& hold) const;
  /// A foothold at `place` that moves with `piece`, or is fixed if `piece` is no_index.
  [[nodiscard]] Foothold hold_at(Index piece, Vec3 place) const;
  /// Ends any jump or fall. `floor` is a height.
  void stand_on(float floor, Foothold hold, bool is_virtual);

  const MovementDef& def;
  const Capsule capsule;
  const Abilities abilities;
  const Terrain& terrain;
  Motor& motor;
  const Vec3 carry;  ///< How far its floor has moved since the last step.
  CharacterController body;

 private:
  [[nodiscard]] Vec3 carry_of(Vec3 feet) const;
  [[nodiscard]] float reach() const;
  [[nodiscard]] Vec2 stride() const;
  void stand_on(const Contact& ground);
  bool find_virtual_floor(float lowest, float highest);
  void walk();
  void fly();

  const Restraint& restraint_;
};

}  // namespace skulk
