#pragma once

#include "runtime/navigation/nav_query.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

// Who is in the world. Rows are only ever added, so an agent's index lasts for the whole run.

/// Puts each actor on its navmesh, in the rows that have the actor's own index. `navigation` has a query for
/// each of the stage's navmeshes.
State initial_state(const Stage& stage, std::span<const NavQuery> navigation, std::uint64_t seed);

/// The same before any spawner or camera has run.
State state_of_actors(const Stage& stage, std::span<const NavQuery> navigation, std::uint64_t seed);

void add_agent(const Definitions& definitions, State& state, Identity identity, NavPoint ground, float yaw,
               std::uint64_t seed);

/// The value that one of its brain's keys has before anything has run.
Value preset_of(const Definitions& definitions, const Identity& identity, Index slot);

/// Adds an agent that belongs to no spawner, if there is ground for it.
void spawn_by_hand(const Stage& stage, std::span<const NavQuery> navigation, State& state, Index archetype,
                   Vec3 position, float yaw = 0);

void remove_agent(const Stage& stage, State& state, Index agent);
/// Ends its claims, its trail and its lure.
void drop_holdings(State& state, Index agent);
/// Brings an actor to life as it was at the start, but at this place.
void reset_actor(const Stage& stage, std::span<const NavQuery> navigation, State& state, Index actor,
                 Vec3 position, float yaw);
/// Where a swept body is put that is sent to a place: on the floor, if that is near, and else in the air.
NavPoint footing_for_swept(const Stage& stage, std::span<const NavQuery> navigation, const State& state,
                           Index archetype, Vec3 position);

}  // namespace skulk
