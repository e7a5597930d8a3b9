#pragma once

#include "runtime/pack/migration/id_remap.h"
#include "runtime/systems/navmesh/nav_query.h"

namespace skulk {

/// Migrates an agent's position, movement orders and attributes, once its rows have been renumbered.
class BodyMigration {
 public:
  BodyMigration(IdRemap& level, std::span<const GroundOutline> old_ground, const State& old,
                std::span<const NavQuery> navigation, State& state);

  /// Places the agent in the new level. Returns true if it had to be moved.
  bool place(Index old_agent, Index agent);
  /// Updates the movement order and patrol of an agent whose brain does not restart.
  void carry_orders(Index old_agent, Index agent);
  void carry_vitals(Index old_agent, Index agent);

  /// Whether the agent's patrol route has changed. `duty` is its duty in the new level.
  static bool is_rerouted(IdRemap& level, const State& old, Index old_agent, const Duty& duty);

 private:
  [[nodiscard]] const ArchetypeDef& old_archetype(Index old_agent) const;
  [[nodiscard]] const ArchetypeDef& new_archetype(Index agent) const;
  [[nodiscard]] bool has_same_ground(Index old_agent, Index agent) const;
  /// Moves an actor whose starting position was edited, if it should follow. Returns whether it moved.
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
