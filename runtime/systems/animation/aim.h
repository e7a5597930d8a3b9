#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// Degrees to the right of an animated agent's facing, and upwards. It aims at what it fires at or keeps
/// facing, or else at what LookAt names, or else at a target that it is alert to. A player who steers the
/// camera aims along it.
Vec2 aim_of(const AgentContext& context);

}  // namespace skulk
