#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

// Runs an agent's state chart by the W3C SCXML algorithm. These functions do nothing if the agent has no
// chart.

inline constexpr double max_delay_seconds = 1e6;
/// A chart that takes this many microsteps while no time passes is in an endless loop.
inline constexpr int max_microsteps = 10'000;

/// Starts the chart if need be, and processes the events due by `now` in order, until the chart is stable.
void run_chart(const AgentContext& context, Milliseconds now);
/// Processes an external event at once. run_chart must have been called for the current time.
void hear_event(const AgentContext& context, Index event);
/// Ticks the trees of the active states, and passes each tree's events and result to the chart.
void tick_state_trees(const AgentContext& context);
[[nodiscard]] bool has_event_due(const AgentContext& context);
/// The earliest step at which a queued event may be due, or `never`.
[[nodiscard]] Step next_event_of(const AgentContext& context);

/// `event` and `id` index Definitions::texts.
void raise_event(const AgentContext& context, Index event);
void send_event(const AgentContext& context, Index event, Milliseconds delay = 0, Index id = empty_text);
void cancel_events(const AgentContext& context, Index id);
/// Queues an event from the world, unless the level never names it, it is already queued, or the queue is
/// nearly full.
void offer_event(const AgentContext& context, std::string_view name);
/// The same, but if the chart has no room this gives false, and emits nothing.
[[nodiscard]] bool try_to_offer_event(const AgentContext& context, Index event);
[[nodiscard]] Index current_event(const AgentContext& context);

/// The ids of an agent's active states that have no children, in document order.
std::vector<std::string_view> active_leaves(const Definitions& definitions, const State& state, Index agent);

/// The id of the first active leaf state, as an index into Definitions::texts, or empty_text.
inline Index first_active_leaf(const AgentContext& context) {
  const std::vector<StateDef>& states = context.brain.chart.states;
  for (Index state = 0; state < states.size(); ++state) {
    if (context.statuses[context.brain.first_state() + state] == Status::running && states[state].is_leaf() &&
        states[state].id != empty_text)
      return states[state].id;
  }
  return empty_text;
}

}  // namespace skulk
