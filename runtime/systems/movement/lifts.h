#pragma once

#include "runtime/systems/context/agent_context.h"

// Navmesh agents who wait for, ride and leave a mover's platform. To a path, a lift is a link.
namespace skulk {

/// Whether the platform is at the link's start, with nobody getting off, and has room for this agent.
bool is_lift_ready(const AgentContext& context, Index link);

/// Calls the lift or holds it for an agent. One who is at its door steps on, and then this returns true.
bool board_lift(const LoadedLevel& loaded_level, State& state, Index agent, const ask::Board& board);

/// One step of a ride. Body::crossed is 1 once it has come to the link's end.
void ride_lift(const AgentContext& context, Body& body, bool is_landing_clear);

/// Holds each platform while agents step on or off, and sends off one that stands still with its riders.
void tend_lifts(const LoadedLevel& loaded_level, State& state);

}  // namespace skulk
