#pragma once

#include "runtime/pack/migration/id_remap.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// Settles what an edit means for where an agent stands, how it walks and how it fares, once its rows have
/// been renumbered.
class BodyMigration {
 public:
  BodyMigration(IdRemap& level, std::span<const GroundOutline> old_ground, const State& old,
                std::span<const NavQuery> navigation, State& state);

  /// Gives whether it had to be put somewhere else.
  bool place(Index old_agent, Index agent);
  /// For one whose brain goes on.
  void carry_orders(Index old_agent, Index agent);
  void carry_vitals(Index old_agent, Index agent);

  /// Whether the route that it patrols has changed. `duty` is its new one.
  static bool is_rerouted(IdRemap& level, const State& old, Index old_agent, const Duty& duty);

 private:
  [[nodiscard]] const ArchetypeDef& old_archetype(Index old_agent) const;
  [[nodiscard]] const ArchetypeDef& new_archetype(Index agent) const;
  [[nodiscard]] bool has_same_ground(Index old_agent, Index agent) const;
  /// True if the designer has moved it, and it is to follow.
  bool follow_placement(Index old_agent, Index agent);
  void find_ground(Index old_agent, Index agent);

  IdRemap& level_;
  std::span<const GroundOutline> old_ground_;
  std::vector<GroundOutline> new_ground_;
  const State& old_;
  std::span<const NavQuery> navigation_;
  State& state_;
};

}  // namespace skulk
