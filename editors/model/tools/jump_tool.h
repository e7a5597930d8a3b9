#pragma once

#include "editors/model/tools/tool.h"
#include "runtime/data/definitions/movement_def.h"
#include "runtime/systems/movement/movement_ability.h"
#include "runtime/systems/physics/sweep.h"

namespace skulk {

struct Jumper {
  MovementDef movement;
  Capsule capsule;
  float speed = 0;  ///< The speed of the run-up.
};

struct JumpArc {
  std::vector<Vec3> feet;  ///< The feet's position at each step from take-off.
  bool lands = false;      ///< False if the jumper falls far without landing.
};

/// Runs the runtime's own movement, with the key towards `heading` held throughout.
JumpArc jump_arc(const Jumper& jumper, Abilities abilities, const Terrain& terrain, Vec3 take_off,
                 Vec2 heading, bool holds_jump);

/// Draws the jump from the ledge that is nearest to the pointer, or that a drag points over. It changes
/// nothing.
class JumpTool final : public Tool {
 public:
  explicit JumpTool(LevelSession& level);

  [[nodiscard]] std::string hint() const override;
  void hover(const std::optional<Pointer>& pointer) override;
  std::unique_ptr<Drag> press(const Pointer& pointer) override;
  void confirm() override { finished_ = true; }
  bool cancel() override;
  void draw(Overlay& overlay) const override;

 private:
  class Aim;
  [[nodiscard]] std::optional<Jumper> jumper() const;

  const std::string* who_ = nullptr;
  std::optional<Vec3> spot_;
  std::optional<Vec2> heading_;  ///< Set once a drag has fixed the direction.
};

}  // namespace skulk
