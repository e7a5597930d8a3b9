#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// Null unless the host moves this agent.
template <std::convertible_to<const State> AnyState>
auto* puppet_of(AnyState& state, Index agent) {
  const auto found = std::ranges::lower_bound(state.puppets, agent, {}, &Puppet::agent);
  return found != state.puppets.end() && found->agent == agent ? &*found : nullptr;
}

/// Puts a body exactly there, on the navmesh or off it, and leaves its movement to the host.
void place_puppet(const LoadedLevel& loaded_level, std::span<const NavQuery> navigation, State& state,
                  Index agent, Vec3 position, float yaw);

/// The move phase for a puppet: records the velocity and yaw that would reach `wanted`, and returns the body
/// unmoved.
Body hold_still(const AgentContext& context, Puppet& puppet, Body wanted);

}  // namespace skulk
