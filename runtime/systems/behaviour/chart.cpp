#include "runtime/systems/behaviour/chart.h"

#include <algorithm>

#include "runtime/systems/behaviour/microstep.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk {

namespace {

/// Null unless the agent has a chart that can still take events.
ChartMemory* living_chart(const AgentContext& context) {
  if (context.brain.chart.states.empty() || context.faulted()) return nullptr;
  auto& memory = context.memory_at<ChartMemory>(context.brain.chart.memory);
  return memory.phase == ChartMemory::Phase::finished ? nullptr : &memory;
}

bool is_first_due(ChartMemory& memory, Milliseconds now) {
  return memory.pending_count > 0 && is_due(memory.pending().front().due, now);
}

/// Takes eventless transitions and raised events until there are none.
void come_to_rest(const AgentContext& context, Microstep& microstep) {
  std::vector<Index>& raised = context.worker.chart.raised;
  while (living_chart(context) != nullptr) {
    if (microstep.take(no_index)) continue;
    if (raised.empty()) break;
    const Index event = raised.front();
    raised.erase(raised.begin());
    microstep.take(event);
  }
  raised.clear();
}

}  // namespace

void run_chart(const AgentContext& context, Milliseconds now) {
  ChartMemory* memory = living_chart(context);
  if (memory == nullptr) return;
  Microstep microstep(context);
  if (memory->phase == ChartMemory::Phase::unstarted) {
    memory->clock = now;
    microstep.start();
  }
  if (!is_first_due(*memory, now)) memory->clock = now;
  come_to_rest(context, microstep);
  while (living_chart(context) != nullptr && is_first_due(*memory, now)) {
    const std::span<ChartMemory::Pending> pending = memory->pending();
    const ChartMemory::Pending next = pending.front();
    *std::shift_left(pending.begin(), pending.end(), 1) = {};
    --memory->pending_count;
    // What this event sends counts from when it was due, so that a repeating timer does not drift.
    if (std::exchange(memory->clock, next.due) != next.due) microstep.forget_count();
    microstep.take(next.event);
    come_to_rest(context, microstep);
  }
  memory->clock = now;
}

void hear_event(const AgentContext& context, Index event) {
  const ChartMemory* memory = living_chart(context);
  if (memory == nullptr) return;
  Microstep(context).take(event);
  run_chart(context, memory->clock);
}

void tick_state_trees(const AgentContext& context) {
  for (const InvokeDef& invoke : context.brain.chart.invokes) {
    const ChartMemory* memory = living_chart(context);
    if (memory == nullptr) return;
    if (context.statuses[context.brain.first_state() + invoke.state] != Status::running) continue;
    const Status status = Node(context, invoke.root).tick_as_root();
    if (is_done(status))
      raise_event(context, status == Status::success ? invoke.success_event : invoke.failure_event);
    run_chart(context, memory->clock);
  }
}

bool has_event_due(const AgentContext& context) {
  ChartMemory* memory = living_chart(context);
  return memory != nullptr && (memory->phase == ChartMemory::Phase::unstarted ||
                               is_first_due(*memory, milliseconds_in(context.now)));
}

Step next_event_of(const AgentContext& context) {
  ChartMemory* memory = living_chart(context);
  if (has_event_due(context)) return context.now;
  if (memory == nullptr || memory->pending_count == 0) return never;
  const Milliseconds left = memory->pending().front().due - milliseconds_in(context.now);
  return context.now + static_cast<Step>(std::uint64_t{left - 1} * steps_per_second / 1000);
}

void raise_event(const AgentContext& context, Index event) {
  if (living_chart(context) == nullptr) return;
  std::vector<Index>& raised = context.worker.chart.raised;
  if (raised.size() < ChartScratch::most_raised) {
    raised.push_back(event);
  } else {
    context.fail(Fault::too_many_events);
  }
}

void send_event(const AgentContext& context, Index event, Milliseconds delay, Index id) {
  ChartMemory* memory = living_chart(context);
  if (memory == nullptr || context.brain.chart.most_pending == 0) return;
  if (memory->pending_count == context.brain.chart.most_pending) {
    context.fail(Fault::too_many_events);
    return;
  }
  const Milliseconds due = memory->clock + delay;
  Index place = memory->pending_count++;
  const std::span<ChartMemory::Pending> pending = memory->pending();
  for (; place > 0 && !is_due(pending[place - 1].due, due); --place) pending[place] = pending[place - 1];
  pending[place] = {event, id, due};
  context.mind.next_event = 0;
}

bool try_to_offer_event(const AgentContext& context, Index event) {
  constexpr std::size_t room_for_its_own = 8;
  ChartMemory* memory = living_chart(context);
  if (memory == nullptr || event == empty_text || context.brain.chart.most_pending == 0) return true;
  const auto is_waiting = [&](const ChartMemory::Pending& each) {
    return each.event == event && is_due(each.due, milliseconds_in(context.now));
  };
  if (std::ranges::any_of(memory->pending(), is_waiting)) return true;
  if (memory->pending_count + room_for_its_own >= context.brain.chart.most_pending) return false;
  send_event(context, event);
  return true;
}

void offer_event(const AgentContext& context, std::string_view name) {
  if (living_chart(context) != nullptr &&
      !try_to_offer_event(context, context.loaded_level.event_named(name)))
    context.emit(EventKind::overflow, static_cast<Index>(Capacity::chart_events));
}

void cancel_events(const AgentContext& context, Index id) {
  ChartMemory* memory = living_chart(context);
  if (memory == nullptr || id == empty_text) return;
  const auto freed = std::ranges::remove(memory->pending(), id, &ChartMemory::Pending::id);
  std::ranges::fill(freed, ChartMemory::Pending{});
  memory->pending_count -= size_of(freed);
}

Index current_event(const AgentContext& context) {
  return context.brain.chart.states.empty()
             ? empty_text
             : context.memory_at<ChartMemory>(context.brain.chart.memory).event.index;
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
