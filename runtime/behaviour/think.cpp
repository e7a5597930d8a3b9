#include "runtime/behaviour/think.h"

#include <algorithm>

#include "runtime/behaviour/chart.h"
#include "runtime/behaviour/node.h"

namespace skulk {

namespace {

void stop_if_faulted(const Turn& turn) {
  if (!turn.faulted()) return;
  // The states stay as they are, to show where it happened.
  std::fill_n(turn.statuses, turn.brain.nodes.size(), Status::idle);
  turn.worker.chart.raised.clear();
  turn.mover = {};
  turn.emit(EventKind::fault, turn.mind.fault_part, static_cast<Index>(turn.mind.fault));
}

}  // namespace

void think(const Turn& turn, Milliseconds now) {
  const bool was_faulted = turn.faulted();
  const bool has_chart = !turn.brain.chart.states.empty();
  if (has_chart) run_chart(turn, now);
  turn.mind.woken = 0;
  if (was_faulted) return;
  if (turn.brain.root != no_index) Node(turn, turn.brain.root).tick_as_root();
  if (has_chart && turn.brain.root != no_index) run_chart(turn, now);
  if (has_chart) tick_state_trees(turn);
  stop_if_faulted(turn);
}

void react(const Turn& turn, Milliseconds now, std::optional<std::string_view> event) {
  if (turn.faulted() || turn.identity().alive == 0) return;
  run_chart(turn, now);
  if (event) hear_event(turn, turn.stage.event_named(*event));
  stop_if_faulted(turn);
}

void halt_node(const Turn& turn, Index node) {
  if (turn.faulted() || turn.statuses[node] != Status::running) return;
  Node(turn, node).reset();
  turn.worker.chart.raised.clear();
  stop_if_faulted(turn);
}

}  // namespace skulk
