#include "runtime/behaviour/chart.h"

#include <algorithm>

#include "runtime/behaviour/microstep.h"
#include "runtime/behaviour/node.h"

namespace skulk {

namespace {

/// Null unless the agent has a chart that can still take events.
ChartMemory* living_chart(const Turn& turn) {
  if (turn.brain.chart.states.empty() || turn.faulted()) return nullptr;
  auto& memory = turn.memory_at<ChartMemory>(turn.brain.chart.memory);
  return memory.phase == ChartMemory::Phase::finished ? nullptr : &memory;
}

bool is_first_due(ChartMemory& memory, Milliseconds now) {
  return memory.pending_count > 0 && is_due(memory.pending().front().due, now);
}

/// Takes eventless transitions and raised events until there are none.
void come_to_rest(const Turn& turn, Microstep& microstep) {
  std::vector<Index>& raised = turn.worker.chart.raised;
  while (living_chart(turn) != nullptr) {
    if (microstep.take(no_index)) continue;
    if (raised.empty()) break;
    const Index event = raised.front();
    raised.erase(raised.begin());
    microstep.take(event);
  }
  raised.clear();
}

}  // namespace

void run_chart(const Turn& turn, Milliseconds now) {
  ChartMemory* memory = living_chart(turn);
  if (memory == nullptr) return;
  Microstep microstep(turn);
  if (memory->phase == ChartMemory::Phase::unstarted) {
    memory->clock = now;
    microstep.start();
  }
  if (!is_first_due(*memory, now)) memory->clock = now;
  come_to_rest(turn, microstep);
  while (living_chart(turn) != nullptr && is_first_due(*memory, now)) {
    const std::span<ChartMemory::Pending> pending = memory->pending();
    const ChartMemory::Pending next = pending.front();
    *std::shift_left(pending.begin(), pending.end(), 1) = {};
    --memory->pending_count;
    // What this event sends counts from when it was due, so that a repeating timer does not drift.
    if (std::exchange(memory->clock, next.due) != next.due) microstep.forget_count();
    microstep.take(next.event);
    come_to_rest(turn, microstep);
  }
  memory->clock = now;
}

void hear_event(const Turn& turn, Index event) {
  const ChartMemory* memory = living_chart(turn);
  if (memory == nullptr) return;
  Microstep(turn).take(event);
  run_chart(turn, memory->clock);
}

void tick_state_trees(const Turn& turn) {
  for (const InvokeDef& invoke : turn.brain.chart.invokes) {
    const ChartMemory* memory = living_chart(turn);
    if (memory == nullptr) return;
    if (turn.statuses[turn.brain.first_state() + invoke.state] != Status::running) continue;
    const Status status = Node(turn, invoke.root).tick_as_root();
    if (is_done(status))
      raise_event(turn, status == Status::success ? invoke.success_event : invoke.failure_event);
    run_chart(turn, memory->clock);
  }
}

bool has_event_due(const Turn& turn) {
  ChartMemory* memory = living_chart(turn);
  return memory != nullptr &&
         (memory->phase == ChartMemory::Phase::unstarted || is_first_due(*memory, milliseconds_in(turn.now)));
}

Step next_event_of(const Turn& turn) {
  ChartMemory* memory = living_chart(turn);
  if (has_event_due(turn)) return turn.now;
  if (memory == nullptr || memory->pending_count == 0) return never;
  const Milliseconds left = memory->pending().front().due - milliseconds_in(turn.now);
  return turn.now + static_cast<Step>(std::uint64_t{left - 1} * steps_per_second / 1000);
}

void raise_event(const Turn& turn, Index event) {
  if (living_chart(turn) == nullptr) return;
  std::vector<Index>& raised = turn.worker.chart.raised;
  if (raised.size() < ChartScratch::most_raised) {
    raised.push_back(event);
  } else {
    turn.fail(Fault::too_many_events);
  }
}

void send_event(const Turn& turn, Index event, Milliseconds delay, Index id) {
  ChartMemory* memory = living_chart(turn);
  if (memory == nullptr || turn.brain.chart.most_pending == 0) return;
  if (memory->pending_count == turn.brain.chart.most_pending) {
    turn.fail(Fault::too_many_events);
    return;
  }
  const Milliseconds due = memory->clock + delay;
  Index place = memory->pending_count++;
  const std::span<ChartMemory::Pending> pending = memory->pending();
  for (; place > 0 && !is_due(pending[place - 1].due, due); --place) pending[place] = pending[place - 1];
  pending[place] = {event, id, due};
  turn.mind.next_event = 0;
}

void offer_event(const Turn& turn, std::string_view name) {
  constexpr std::size_t room_for_its_own = 8;
  ChartMemory* memory = living_chart(turn);
  if (memory == nullptr || memory->pending_count + room_for_its_own > turn.brain.chart.most_pending) return;
  const Index event = turn.stage.event_named(name);
  const auto is_waiting = [&](const ChartMemory::Pending& each) {
    return each.event == event && is_due(each.due, milliseconds_in(turn.now));
  };
  if (event != empty_text && std::ranges::none_of(memory->pending(), is_waiting)) send_event(turn, event);
}

void cancel_events(const Turn& turn, Index id) {
  ChartMemory* memory = living_chart(turn);
  if (memory == nullptr || id == empty_text) return;
  const auto freed = std::ranges::remove(memory->pending(), id, &ChartMemory::Pending::id);
  std::ranges::fill(freed, ChartMemory::Pending{});
  memory->pending_count -= size_of(freed);
}

Index current_event(const Turn& turn) {
  return turn.brain.chart.states.empty() ? empty_text
                                         : turn.memory_at<ChartMemory>(turn.brain.chart.memory).event.index;
}

std::vector<std::string_view> active_leaves(const Definitions& definitions, const State& state, Index agent) {
  const BrainDef& brain = brain_of(definitions, state.identities[agent]);
  std::vector<std::string_view> ids;
  Index row = state.minds[agent].first_status + brain.first_state();
  for (const StateDef& each : brain.chart.states) {
    if (state.statuses[row++] == Status::running && each.is_leaf())
      ids.emplace_back(definitions.texts[each.id].text);
  }
  return ids;
}

}  // namespace skulk
