#pragma once

#include <span>

#include "tests/support/generated_building.h"

namespace skulk {

/// Where a body can stand and walk in a building, worked out from its boxes on a fine grid, with no navmesh.
class WalkGrid {
 public:
  struct Walker {
    float radius = 0;
    float height = 0;
    float climb = 0;
    bool shuns_ledges = false;
  };
  /// With 20 cm to spare all round, so the default profile's agent can go wherever this one can.
  static constexpr Walker large{0.6F, 2.2F, 0.3F, true};
  /// The default profile's agent can go nowhere that this one cannot.
  static constexpr Walker small{0.3F, 1.7F, 0.62F, false};
  static constexpr float cell = 0.2F;

  WalkGrid(const GeneratedBuilding& building, Walker walker);

  /// In the world.
  [[nodiscard]] Vec3 position(std::size_t spot) const { return building_.to_world(spots_[spot].position); }
  /// Those on a floor, rather than on furniture or stairs.
  [[nodiscard]] std::vector<std::size_t> floor_spots() const;
  [[nodiscard]] std::size_t spot_at(Vec3 place) const;
  /// Metres from one spot to each, by steps in eight directions. Infinity where none lead.
  [[nodiscard]] std::vector<float> distances_from(std::size_t start) const;

 private:
  struct Spot {
    Vec3 position{};
    bool is_floor = false;
  };
  [[nodiscard]] std::span<const std::size_t> spots_in(glm::ivec2 place) const;
  [[nodiscard]] glm::ivec2 cell_of(Vec3 own) const { return {glm::round((on_ground(own) - origin_) / cell)}; }

  const GeneratedBuilding& building_;
  Walker walker_;
  Vec2 origin_{};
  glm::ivec2 count_{};
  std::vector<Spot> spots_;
  std::vector<std::vector<std::size_t>> columns_;
};

}  // namespace skulk
