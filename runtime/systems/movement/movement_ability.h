#pragma once

#include <optional>
#include <span>

#include "runtime/data/definitions/movement_def.h"
#include "runtime/data/state/motor.h"

namespace skulk {

class BodyStep;
class Terrain;
struct Definitions;

/// A way for a swept body to move besides walking, jumping and dashing, which a Mechanic adds. All bodies and
/// threads share one, so what it must remember lies in the Motor.
class MovementAbility {
 public:
  /// How an ability is holding a body. A held body neither steers nor loses speed, and may jump.
  enum class Hold : std::uint8_t {
    none,
    swinging,  ///< A jump only lets go.
    hanging,   ///< A jump is as from the ground.
  };
  /// How much further than usual the ability may move a body in one step.
  struct Reach {
    float distance = 0;
    float speed = 0;
  };

  virtual ~MovementAbility() = default;

  [[nodiscard]] virtual Hold hold(const Motor& /*motor*/) const { return Hold::none; }
  /// Called when the body jumps, dashes or is thrown.
  virtual void let_go(Motor& /*motor*/) const {}
  /// What the body should turn to.
  [[nodiscard]] virtual std::optional<Vec3> looks_at(const Motor& /*motor*/) const { return std::nullopt; }
  /// A number for the ability's current state. When it changes, the brain thinks at once, since a buffered
  /// press may be waiting.
  [[nodiscard]] virtual Index phase(const Motor& /*motor*/) const { return 0; }

  /// Whether a body that stands still on a fixed floor needs no steps, as far as this ability goes.
  [[nodiscard]] virtual bool lets_rest(const Definitions& /*level*/, const MovementDef& /*def*/,
                                       const Motor& motor) const {
    return phase(motor) == 0;
  }

  // One step calls these, in this order.
  virtual void start(const Impulses& /*asked*/, Vec3 /*middle*/, Motor& /*motor*/) const {}
  /// Where the ability's virtual floor carries the feet, now that the foothold is at `place`.
  [[nodiscard]] virtual std::optional<Vec3> follow_floor(const BodyStep& /*step*/, Vec3 /*place*/,
                                                         Vec3 /*feet*/) const {
    return std::nullopt;
  }
  [[nodiscard]] virtual Reach reach(const MovementDef& /*def*/, const Motor& /*motor*/) const { return {}; }
  /// Returns true if the ability moved the body, which then neither walks nor falls.
  virtual bool move(BodyStep& /*step*/) const { return false; }
  /// Called when no solid is under the body. Returns true if the ability stood it on a virtual floor between
  /// the two heights.
  virtual bool find_floor(BodyStep& /*step*/, float /*lowest*/, float /*highest*/) const { return false; }
  virtual void finish(BodyStep& /*step*/) const {}
};

using Abilities = std::span<const MovementAbility* const>;

inline MovementAbility::Hold hold_of(Abilities abilities, const Motor& motor) {
  for (const MovementAbility* ability : abilities) {
    if (const auto hold = ability->hold(motor); hold != MovementAbility::Hold::none) return hold;
  }
  return MovementAbility::Hold::none;
}

}  // namespace skulk
