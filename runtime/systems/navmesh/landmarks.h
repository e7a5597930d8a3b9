#pragma once

#include <array>
#include <vector>

#include "runtime/systems/navmesh/nav_mesh.h"

namespace skulk {

/// The walking distances from the ends of every portal to a few far-flung places. By the triangle inequality
/// they bound the distance between any two points, which leads A* through a maze or up a tower (the ALT
/// heuristic). Doors and area costs only lengthen a way, so the bounds hold for every walker.
class Landmarks {
 public:
  static constexpr std::size_t count = 16;
  /// In units of `unit_`. Sixteen bits let a compiler compare all of them in a few vector instructions.
  struct alignas(32) Distances : std::array<std::int16_t, count> {};

  /// A small island gets none, as a search there is quick anyway.
  explicit Landmarks(const NavMesh& mesh);

  [[nodiscard]] bool covers(Index island) const { return is_covered_[island] != 0; }
  /// For a point of an island that is covered.
  [[nodiscard]] Distances distances_from(const NavMesh& mesh, NavPoint point) const;

  /// About the least that the ways to a goal from a portal's left and right can be, in metres.
  [[nodiscard]] Vec2 bounds(Index portal, const Distances& goal) const {
    return {bound(distances_[ends_[portal][0]], goal), bound(distances_[ends_[portal][1]], goal)};
  }

 private:
  [[nodiscard]] float bound(const Distances& own, const Distances& goal) const {
    /// Metres, since the distances are not exact.
    constexpr float doubt = 1;
    std::int16_t most = 0;
    for (std::size_t at = 0; at < count; ++at) {
      const auto gap = static_cast<std::int16_t>(own[at] - goal[at]);
      most = glm::max(most, glm::max(gap, static_cast<std::int16_t>(gap * backwards_)));
    }
    return glm::max(static_cast<float>(most) * unit_ - doubt, 0.0F);
  }

  std::vector<std::uint8_t> is_covered_;    ///< By island.
  std::vector<std::array<Index, 2>> ends_;  ///< By portal: the rows of `distances_` for its left and right.
  std::vector<Distances> distances_;
  /// -1 if every way can be walked back, so that a landmark behind the start is of use too. Otherwise 0.
  std::int16_t backwards_ = -1;
  float unit_ = 1;  ///< In metres.
};

}  // namespace skulk
