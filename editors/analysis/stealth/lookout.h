#pragma once

#include "editors/analysis/stealth/watch.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// The player, as far as the guards can tell.
struct Intruder {
  /// The level's player, or without one a body of the usual size.
  static Intruder of(const PlayableLevel& level, bool is_crouched);

  ArchetypeDef archetype;
  bool is_crouched = false;
  float footsteps = 0;  ///< How far they carry while it moves.
};

/// Spots on a square grid that cover the ground which can be walked on from a place, or with none all of it.
struct GroundSpots {
  /// On more ground, the cells are made larger.
  static constexpr double most_spots = 40'000;

  static GroundSpots of(const NavQuery& navigation, const NavRules& rules, std::optional<Vec3> from,
                        float least_cell);

  float cell = 0;
  std::vector<NavPoint> spots;
};

/// Says who would notice an intruder at each of some spots, by the runtime's own sight.
class Lookout {
 public:
  /// All must outlive it.
  Lookout(const LoadedLevel& loaded_level, const Watch& watch, const Intruder& intruder,
          std::span<const NavPoint> spots);

  /// For each spot, whether a guard sees or feels one who is there.
  std::vector<bool> seen(const Watch::Frame& frame);
  /// The same, for a guard's hearing one who moves there. It knows only the straight way of a sound.
  std::vector<bool> heard(const Watch::Frame& frame) const;

  bool sees(const Watch::Frame& frame, const std::pair<Index, Posture>& guard, std::size_t spot);
  [[nodiscard]] bool hears(const Watch::Frame& frame, const std::pair<Index, Posture>& guard,
                           std::size_t spot) const;

 private:
  const LoadedLevel& loaded_level_;
  const Watch& watch_;
  const Intruder& intruder_;
  std::span<const NavPoint> spots_;
  std::vector<Visibility> showings_;
  std::vector<const State*> lit_for_;  ///< The scene that each spot's light was worked out in.
};

}  // namespace skulk
