#pragma once

#include "runtime/data/state/mechanic_table.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {

// Reserving the navmesh's cover points, hiding at them and peeking out.

/// It holds a copy of the point, so that it outlasts a new bake.
struct CoverReservation {
  Ref<Identity> agent;
  CoverPoint point;
  Vec3 threat{};
  Step until = 0;  ///< Its node renews it at each tick, so it lapses if an edit removes that node.
  SKULK_FIELDS(agent, point, threat, until)
};
/// Sorted by agent.
inline constexpr MechanicTable<CoverReservation> cover_reservations{"cover_reservations"};

/// Null if the agent has none.
const CoverReservation* reservation_of(const State& state, Index agent);
/// The other agent whose reservation is too near this place, or no_index.
Index cover_holder(const State& state, Vec3 place, Index asker);

// For the commit phase.
/// Adds or renews it, unless another agent was first.
void reserve_cover(State& state, const CoverReservation& wanted);
void release_cover(State& state, Index agent);

Mechanic cover_mechanic();

}  // namespace skulk
