#include "runtime/systems/behaviour/think.h"

#include <algorithm>

#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk {

namespace {

void stop_if_faulted(const AgentContext& context) {
  if (!context.faulted()) return;
  // The states stay as they are, to show where it happened.
  std::fill_n(context.statuses, context.brain.nodes.size(), Status::idle);
  context.worker.chart.raised.clear();
  context.locomotion = {};
  context.emit(EventKind::fault, context.mind.fault_part, static_cast<Index>(context.mind.fault));
}

}  // namespace

void think(const AgentContext& context, Milliseconds now) {
  const bool was_faulted = context.faulted();
  const bool has_chart = !context.brain.chart.states.empty();
  if (has_chart) run_chart(context, now);
  context.mind.woken = 0;
  if (was_faulted) return;
  if (context.brain.root != no_index) Node(context, context.brain.root).tick_as_root();
  if (has_chart && context.brain.root != no_index) run_chart(context, now);
  if (has_chart) tick_state_trees(context);
  stop_if_faulted(context);
}

void react(const AgentContext& context, Milliseconds now, std::optional<std::string_view> event) {
  if (context.faulted() || context.identity().alive == 0) return;
  run_chart(context, now);
  if (event) hear_event(context, context.loaded_level.event_named(*event));
  stop_if_faulted(context);
}

void halt_node(const AgentContext& context, Index node) {
  if (context.faulted() || context.statuses[node] != Status::running) return;
  Node(context, node).reset();
  context.worker.chart.raised.clear();
  stop_if_faulted(context);
}

}  // namespace skulk
