#pragma once

#include "runtime/navigation/nav_query.h"
#include "runtime/world/stage.h"
#include "runtime/world/state.h"

namespace skulk {

// Who is in the world. agent_rows.h frees the rows of those who have gone.

/// Puts each actor on its navmesh, in the rows that have the actor's own index. `navigation` has a query for
/// each of the stage's navmeshes.
State initial_state(const Stage& stage, std::span<const NavQuery> navigation, std::uint64_t seed);

/// The same without agents, before any spawner or camera has run.
State state_of_level(const Definitions& definitions, std::uint64_t seed);

void add_agent(const Definitions& definitions, State& state, Identity identity, NavPoint ground, float yaw,
               std::uint64_t seed);

// The parts of add_agent, for rows that are there already. Brains must be added in the order of the rows.
void start_agent(const Definitions& definitions, State& state, Index agent, Identity identity,
                 NavPoint ground, float yaw, std::uint64_t seed);
void start_actor(const Stage& stage, std::span<const NavQuery> navigation, State& state, Index actor,
                 std::uint64_t seed);
/// Gives it the cadence and the motor that its archetype needs, where it lacks them.
void add_pooled_rows(const Definitions& definitions, State& state, Index agent);
/// As they are before anything has run.
void add_brains(const Definitions& definitions, State& state, Index agent);

/// The patrol that it starts with.
Patrol first_patrol(const Definitions& definitions, const Identity& identity);

/// Where an actor stands that is put at this place.
NavPoint footing_for_actor(const Stage& stage, std::span<const NavQuery> navigation, const State& state,
                           Index actor, Vec3 position);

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
