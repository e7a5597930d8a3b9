#pragma once

#include "core/base/box_tree.h"
#include "editors/analysis/stealth/watch.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// The player, as far as the guards can tell.
struct Intruder {
  /// The level's player, or without one a body of the usual size.
  static Intruder of(const PlayableLevel& level, bool is_crouched);

  ArchetypeDef archetype;
  bool is_crouched = false;
  float footsteps = 0;  ///< How far its footsteps can be heard while it moves.
};

/// A square grid of spots over the walkable ground that is reachable from `from`, or over all of it without
/// `from`.
struct GroundSpots {
  /// Cells are enlarged to keep the number of spots to about this limit.
  static constexpr double most_spots = 40'000;

  static GroundSpots of(const NavQuery& navigation, const NavRules& rules, std::optional<Vec3> from,
                        float least_cell);

  float cell = 0;
  std::vector<NavPoint> spots;
};

/// Tests which spots the guards would notice an intruder at, using the runtime's own sight checks.
class Lookout {
 public:
  /// All arguments must outlive the lookout.
  Lookout(const LoadedLevel& loaded_level, const Watch& watch, const Intruder& intruder,
          std::span<const NavPoint> spots);

  /// For each spot, whether a guard sees or feels an intruder standing there.
  std::vector<bool> seen(const Watch::Frame& frame);
  /// For each spot, whether a guard hears an intruder moving there. Only sound that travels straight is
  /// counted.
  std::vector<bool> heard(const Watch::Frame& frame) const;

  bool sees(const Watch::Frame& frame, const std::pair<Index, Posture>& guard, std::size_t spot);
  [[nodiscard]] bool hears(const Watch::Frame& frame, const std::pair<Index, Posture>& guard,
                           std::size_t spot) const;

  /// The furthest that one of Watch::guards can see or hear the intruder.
  [[nodiscard]] float reach_of(Index guard) const;
  /// Calls `visit` with each spot that may be within a distance of a place.
  template <class Visit>
  void for_each_spot_near(Vec3 place, float distance, const Visit& visit) const {
    spot_tree_.overlapping(Bounds{place, place}.grown(Vec3(distance)), visit);
  }

 private:
  const LoadedLevel& loaded_level_;
  const Watch& watch_;
  const Intruder& intruder_;
  std::span<const NavPoint> spots_;
  BoxTree spot_tree_;
  std::vector<Visibility> showings_;
  std::vector<const State*> lit_for_;  ///< The scene that each spot's light was worked out in.
};

}  // namespace skulk
