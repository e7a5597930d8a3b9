#pragma once

#include "runtime/data/state/mechanic_table.h"
#include "runtime/systems/context/agent_context.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {

// An agent leaves a trail behind it, and catches those inside when it closes the loop.

/// A point of an agent's trail.
struct TrailMark {
  Ref<Identity> agent;
  Vec3 position{};
  float along = 0;      ///< Metres from the trail's start.
  Step closed = never;  ///< When its loop was closed. It then lingers, so that it can be seen.
  SKULK_FIELDS(agent, position, along, closed)
};

/// Sorted by agent, and then by when they were closed.
inline constexpr MechanicTable<TrailMark> trail_marks{"trails"};

/// The trail that an agent is leaving now, from its start.
std::span<const TrailMark> trail_of(const State& state, Index agent);
/// The agents with one of `tags` inside the trail (by the even-odd rule), closed at this agent's position.
std::vector<Index> caught_by(const AgentContext& context, std::span<const TrailMark> trail, Tags tags);

// These take effect at the commit.
void extend_trail(const AgentContext& context, Vec3 position, float along);
void end_trail(const AgentContext& context, bool is_closed);

Mechanic trail_mechanic();

}  // namespace skulk
