#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// The animate phase, for an agent that is animated: sets its parameters from how it moved and from its
/// brain, lets its charts choose what plays, and lets a step pass.
void animate(const AgentContext& context, bool has_thought);

/// All of that but the parameters and the gaze, which a preview sets by itself.
void direct_and_advance(const AgentContext& context, bool runs_director);

/// Ends a turn in which its animator may have been asked for. Notes in the worker if it now needs one of its
/// own, or no longer does.
void settle_animator(const AgentContext& context);

/// Moves a body that has nowhere to walk by this step's root motion.
Body add_root_motion(const AgentContext& context, Body body);

}  // namespace skulk
