#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// The animate phase for one animated agent: sets its parameters from its movement and its brain, lets its
/// charts choose what plays, and advances playback by one step. `body` is the agent's own, except in a
/// preview.
void animate(const AgentContext& context, const Body& body, bool has_thought);

/// Like animate, but leaves the parameters and the gaze alone, since a preview sets those itself.
void direct_and_advance(const AgentContext& context, bool runs_director);

/// Call after animate. Notes in the worker whether the agent must now borrow an Animator from the pool, or
/// can return one.
void settle_animator(const AgentContext& context);

/// Applies this step's root motion to a body, unless it is walking, on a link or swept.
void add_root_motion(const AgentContext& context, Body& body);

}  // namespace skulk
