#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// A stimulus, and an agent who is near enough that it may arrive.
struct Earshot {
  Index agent = 0;
  Index stimulus = 0;
  bool arrives = false;
  bool is_flooded = false;  ///< `arrives` already says whether the sound comes round by the ground.
};

// The start of the sense phase, in three parts. Only the second may be shared among threads.

/// Adds the agents in range of a stimulus, whose number is `index`. With `by_turns`, only those who think in
/// this step.
void list_earshots(const Definitions& definitions, const State& state, const SpatialIndex& spatial_index,
                   const Stimulus& stimulus, Index index, bool by_turns, std::vector<Earshot>& earshots);
/// Whether a stimulus in range reaches the agent, through walls or round them.
bool arrives(const AgentContext& context, const Stimulus& stimulus, bool may_go_round);
/// Makes the agent remember a stimulus, and offers it to its chart as an event.
void take_in(const AgentContext& context, Recollection& recollection, const Stimulus& stimulus);

/// The rest of the sense phase, at the agent's turn: it forgets what is old, and looks about.
void sense(const AgentContext& context);

/// The move phase: a walker's noise, which grows with its speed and depends on its gait.
void make_footsteps(const AgentContext& context, const Body& body);

/// Whether `name` equals `kind`, or starts with `kind` and a dot: "noise.step" is a kind of "noise".
bool is_kind_of(std::string_view name, std::string_view kind);

/// The latest stimulus of a kind that an agent remembers. Null if there is none.
const Heard* last_heard(const Definitions& definitions, const State& state, Index agent,
                        std::string_view kind);

}  // namespace skulk
