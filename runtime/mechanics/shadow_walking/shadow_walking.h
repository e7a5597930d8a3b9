#pragma once

#include <functional>

#include "runtime/data/state/mechanic_table.h"
#include "runtime/mechanics/shadow_walking/shadows.h"
#include "runtime/systems/level/mechanic.h"
#include "runtime/systems/movement/movement_ability.h"

namespace skulk {

// A swept body whose shadow falls on a lit wall can stand on the shadows of solids there.

struct ShadowWallDef {
  Vec3 from{};  ///< `from` and `to` are the ends of the wall's bottom edge.
  Vec3 to{};
  float height = 0;
  Ref<PropDef> light;
  SKULK_FIELDS(from, to, height, light)
  SKULK_FORMERLY({"light", "lamp"})
};

inline constexpr MechanicTable<ShadowWallDef, Definitions> shadow_walls{"shadow_walls"};

/// The shadow walls whose lights are on.
std::vector<LitWall> lit_walls(const Definitions& level, const State& state);

/// The ability to stand on shadows. Running worlds share one instance; the editor has another for its jump
/// arcs.
class ShadowWalking final : public MovementAbility {
 public:
  explicit ShadowWalking(std::function<std::vector<LitWall>(const Terrain&)> walls_in)
      : walls_in_(std::move(walls_in)) {}

  [[nodiscard]] Index phase(const Motor& motor) const override { return motor.lit_wall; }
  /// Lights move and go out.
  [[nodiscard]] bool lets_rest(const Definitions& level, const MovementDef& def,
                               const Motor& /*motor*/) const override {
    return def.walks_on_shadows == 0 || shadow_walls.in(level).empty();
  }
  [[nodiscard]] std::optional<Vec3> follow_floor(const BodyStep& step, Vec3 place, Vec3 feet) const override;
  bool find_floor(BodyStep& step, float lowest, float highest) const override;
  void finish(BodyStep& step) const override;

 private:
  [[nodiscard]] std::vector<LitWall> walls_for(const BodyStep& step) const;

  std::function<std::vector<LitWall>(const Terrain&)> walls_in_;
};

Mechanic shadow_walking_mechanic();

}  // namespace skulk
