// The part of BrainMatch that runs in the new world.

#include "runtime/pack/migration/brain_match.h"
#include "runtime/pack/migration/code_uses.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/microstep.h"
#include "runtime/systems/behaviour/think.h"
#include "runtime/systems/nodes/sequence.h"

namespace skulk {

std::vector<Index> BrainMatch::resume(const AgentContext& context, const BrainLosses& losses) const {
  for (const auto& [parent, child] : losses.adoptions) {
    context.statuses[parent] = Status::running;
    fresh_.type_of(parent).adopt(Node(context, parent), child - now_.nodes[parent].first_child);
  }
  resume_chart(context, losses.left_states);

  std::vector<Index> restarted;
  for (Index node = 0; node < now_.nodes.size(); ++node) {
    if (context.statuses[node] != Status::running || !lacks_a_new_key(context, node)) continue;
    halt_node(context, node);
    // One that resumes after a halt must not.
    Node(context, node).clear_memory();
    context.mind.woken = 1;
    restarted.push_back(node);
  }
  return restarted;
}

bool BrainMatch::lacks_a_new_key(const AgentContext& context, Index node) const {
  const Index former = old_parts_by_new_(node);
  if (dynamic_cast<const nodes::InTurn*>(&fresh_.type_of(node)) == nullptr ||
      (former != no_index && old_.branches[former] == fresh_.branches[node]))
    return false;

  CodeUses passed;
  CodeUses ahead;
  const auto gather = [&](Index top, bool is_passed, const auto& again) -> void {
    const Index old = old_parts_by_new_(top);
    if (!is_passed || old == no_index || old_.settings[old] != fresh_.settings[top])
      (is_passed ? passed : ahead).add_node(level_.now, fresh_, top);
    for (Index child = 0; child < now_.nodes[top].child_count; ++child)
      again(now_.nodes[top].first_child + child, is_passed, again);
  };
  const NodeDef& def = now_.nodes[node];
  const Index cursor = context.memory_at<nodes::InTurn::Memory>(def.memory).cursor;
  for (Index child = 0; child < def.child_count; ++child)
    gather(def.first_child + child, child < cursor, gather);
  return std::ranges::any_of(passed.written_slots, [&](Index slot) {
    return context.keys[slot].kind == ValueKind::unset && ahead.read_slots.contains(slot);
  });
}

void BrainMatch::catch_up_on_entry(const AgentContext& context, Index state) const {
  CodeUses before;
  std::set<std::uint64_t> old_statements;
  const Index old_entry =
      was_.chart.states[old_parts_by_new_(now_.first_state() + state) - was_.first_state()].on_entry;
  for (const Index op : statements_in(level_.was, old_entry)) old_statements.insert(old_.code(op));
  before.add_code(level_.was, old_entry);

  for (const Index op : statements_in(level_.now, now_.chart.states[state].on_entry)) {
    CodeUses uses;
    if (!old_statements.contains(fresh_.code(op))) uses.add_code(level_.now, op);
    const auto is_unset = [&](Index slot) { return context.keys[slot].kind == ValueKind::unset; };
    if (level_.now.code[op].code == OpCode::initialise || std::ranges::any_of(uses.written_slots, is_unset) ||
        !std::ranges::includes(before.sent_events, uses.sent_events))
      evaluate(context, op);
  }
}

void BrainMatch::resume_chart(const AgentContext& context, std::span<const Index> left_states) const {
  const ChartDef& chart = context.brain.chart;
  if (chart.states.empty() ||
      context.memory_at<ChartMemory>(chart.memory).phase != ChartMemory::Phase::running)
    return;
  for (Index state = 0; state < chart.states.size(); ++state) {
    if (context.statuses[context.brain.first_state() + state] == Status::running)
      catch_up_on_entry(context, state);
  }
  std::vector<Index> wished;
  // The deepest come last among those that were left.
  for (std::size_t left = left_states.size(); left-- > 0;) {
    if (states_(left_states[left]) != no_index) wished.push_back(states_(left_states[left]));
  }
  Microstep(context).complete(wished);
  // They are heard at its next think.
  for (const Index event : std::exchange(context.worker.chart.raised, {})) send_event(context, event);
}

}  // namespace skulk
