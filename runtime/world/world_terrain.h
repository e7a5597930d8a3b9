#pragma once

#include "runtime/physics/terrain.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

/// A running level's solids: those that stand, those that move, and the shut doors and obstacles.
class WorldTerrain final : public Terrain {
 public:
  WorldTerrain(const Stage& stage, const State& state) : stage_(stage), state_(state) {}

  [[nodiscard]] std::vector<Face> faces_in(const Bounds& box) const override;
  [[nodiscard]] Mat4 frame_of(Index piece) const override {
    return state_.attachments[stage_.definitions.pieces[piece].attachment];
  }
  [[nodiscard]] std::vector<LitWall> lit_walls() const override;

  /// How far a ray gets among the moving solids alone.
  [[nodiscard]] float reach_among_pieces(const Ray& ray, float reach) const;

 private:
  const Stage& stage_;
  const State& state_;
};

}  // namespace skulk
