#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

// An agent's state chart, by the algorithm of W3C SCXML. Each of these does nothing if it has none.

inline constexpr double max_delay_seconds = 1e6;
/// A chart that takes this many microsteps while no time passes is in an endless loop.
inline constexpr int max_microsteps = 10'000;

/// Starts the chart if need be, takes up the events that are due by `now` in their order, and comes to rest.
void run_chart(const AgentContext& context, Milliseconds now);
/// Takes up an event from outside at once. The chart must have been run up to now.
void hear_event(const AgentContext& context, Index event);
/// Ticks the trees of the active states, and lets the chart hear each one's events and result.
void tick_state_trees(const AgentContext& context);
[[nodiscard]] bool has_event_due(const AgentContext& context);
/// A step before which no event that is waiting falls due, or `never`.
[[nodiscard]] Step next_event_of(const AgentContext& context);

/// Events are texts of the definitions.
void raise_event(const AgentContext& context, Index event);
void send_event(const AgentContext& context, Index event, Milliseconds delay = 0, Index id = empty_text);
void cancel_events(const AgentContext& context, Index id);
/// Sends an event from the world, unless nothing names it or it is waiting already.
void offer_event(const AgentContext& context, std::string_view name);
[[nodiscard]] Index current_event(const AgentContext& context);

/// The ids of an agent's active states that have no children, in document order.
std::vector<std::string_view> active_leaves(const Definitions& definitions, const State& state, Index agent);

/// The text of the first one's id, or ''.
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
