#pragma once

#include <optional>

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// The think phase: runs the agent's chart up to `now`, and ticks each of its running trees exactly once.
void think(const AgentContext& context, Milliseconds now);
/// Runs the agent's chart up to `now` without ticking any tree, and then processes `event` if there is one.
void react(const AgentContext& context, Milliseconds now, std::optional<std::string_view> event = {});

/// Halts a node between thinks. The events that this raises are dropped.
void halt_node(const AgentContext& context, Index node);

}  // namespace skulk
