#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// How long a closed loop stays in the state.
inline constexpr Step loop_lingers = 30;

/// The trail that an agent is leaving now, from its start.
std::span<const TrailMark> trail_of(const State& state, Index agent);
/// Those with one of the tags who stand inside a trail, by the even-odd rule, once it is closed from here.
std::vector<Index> caught_by(const AgentContext& context, std::span<const TrailMark> trail, Tags tags);

// For the commit.
void add_trail_mark(State& state, const TrailMark& mark);
void end_trail(State& state, Index agent, bool is_closed);

}  // namespace skulk
