#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

// What a cover point is worth to one agent against one threat. A threat is given by its feet.

/// Whether the threat lies beyond the wall, and has no line to the agent's head or shoulders there.
bool shields(const AgentContext& context, const CoverPoint& cover, Vec3 threat);

/// Where the agent would stand to have a line to the threat's head: the point itself for low cover, or a step
/// to a side. If the threat is itself hidden, it is enough that the line gets most of the way.
std::optional<Vec3> firing_position(const AgentContext& context, const CoverPoint& cover, Vec3 threat);

/// The indices of the cover points of its navmesh within a radius, in rising order.
std::vector<Index> cover_near(const AgentContext& context, Vec3 centre, float radius);

/// An ending for a remark on cover that has failed to hide the agent.
inline std::string_view crouch_hint(const AgentContext& context) {
  return context.archetype.traits.crouch_height > 0
             ? ""
             : " It has no crouch_height, so low cover cannot hide it.";
}

}  // namespace skulk
