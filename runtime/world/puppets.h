#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// Puts a body exactly there, on the navmesh or off it, and leaves its movement to the host.
void place_puppet(const LoadedLevel& loaded_level, std::span<const NavQuery> navigation, State& state,
                  Index agent, Vec3 position, float yaw);

/// The move phase for a puppet: records the velocity and yaw that would reach `wanted`, and returns the body
/// unmoved.
Body hold_still(const AgentContext& context, Puppet& puppet, Body wanted);

}  // namespace skulk
