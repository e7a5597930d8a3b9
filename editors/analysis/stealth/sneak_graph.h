#pragma once

#include "editors/analysis/stealth/lookout.h"

namespace skulk {

/// The spots where an intruder may be, and the moves between them that each take one tick.
struct SneakGraph {
  static constexpr Index start = 0;
  static constexpr Index goal = 1;

  struct Move {
    Index to = 0;
    Index midway = 0;  ///< The spot nearest to the middle of the move.
    float length = 0;
  };

  static SneakGraph of(const NavQuery& navigation, const NavRules& rules, NavPoint from, NavPoint to,
                       float least_cell, float speed);

  /// Whether a spot lies partway along a navmesh link, where the intruder cannot stop.
  [[nodiscard]] bool is_on_link(Index spot) const { return spot >= first_on_link; }

  float cell = 0;
  Step frames_per_tick = 1;
  std::vector<NavPoint> spots;
  Index first_on_link = 0;
  std::vector<std::vector<Move>> moves;  ///< By spot.
};

}  // namespace skulk
