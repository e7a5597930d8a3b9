#pragma once

#include "runtime/systems/movement/impulses.h"
#include "runtime/systems/navigation/avoidance.h"

namespace skulk {

/// The move phase of an agent that has a motor: takes its body one step the way that it wishes.
void drive(const AgentContext& context, Vec2 heading, float speed, const Avoidance& others, Body& body);

}  // namespace skulk
