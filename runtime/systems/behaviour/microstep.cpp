#include "runtime/systems/behaviour/microstep.h"

#include <algorithm>

#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk {

Microstep::Microstep(const AgentContext& context)
    : context_(context),
      chart_(context.brain.chart),
      memory_(context.memory_at<ChartMemory>(chart_.memory)),
      active_(context.statuses + context.brain.first_state()),
      enabled_(context.worker.chart.enabled),
      marks_(context.worker.chart.marks) {}

void Microstep::run(Index op, Index part) const {
  if (op == no_index || context_.faulted()) return;
  evaluate(context_, op);
  context_.blame(part);
}

void Microstep::run_transition(Index transition) const {
  const Index part = context_.brain.first_transition() + transition;
  context_.report(part, Status::success, true);
  if (const float fade = chart_.transitions[transition].fade; fade >= 0 && context_.animator() != nullptr)
    context_.animator()->state_fade = fade;
  run(chart_.transitions[transition].action, part);
}

bool Microstep::matches(const TransitionDef& transition, Index event) const {
  if (event == no_index) return transition.events.empty();
  const std::vector<InternedName>& texts = context_.loaded_level.definitions.texts;
  const std::string& name = texts[event].text;
  return std::ranges::any_of(transition.events, [&](Index heard) {
    const std::string& start = texts[heard].text;
    return heard == event || heard == empty_text ||
           (name.size() > start.size() && name[start.size()] == '.' && name.starts_with(start));
  });
}

Index Microstep::first_enabled(Index leaf, Index event) const {
  for (Index state = leaf; state != no_index; state = chart_.states[state].parent) {
    const StateDef& def = chart_.states[state];
    for (Index index = def.first_transition; index < def.first_transition + def.transition_count; ++index) {
      const TransitionDef& transition = chart_.transitions[index];
      if (!matches(transition, event)) continue;
      const bool holds =
          transition.condition == no_index || as_truth(context_, evaluate(context_, transition.condition));
      context_.blame(context_.brain.first_transition() + index);
      if (holds) return index;
    }
  }
  return no_index;
}

std::byte& Microstep::remembered(Index history, Index state) const {
  return context_.memory[chart_.states[history].memory + state - chart_.states[history].parent];
}

template <class Visit>
void Microstep::for_each_effective_target(const TransitionDef& transition, const Visit& visit) const {
  for (const Index target : transition.targets) {
    const StateDef& def = chart_.states[target];
    if (!def.is_history()) {
      visit(target);
    } else if (remembered(target, def.parent) == std::byte{0}) {
      for_each_effective_target(chart_.transitions[def.initial], visit);
    } else {
      for (Index state = def.parent + 1; state < chart_.states[def.parent].end; ++state) {
        if (remembered(target, state) != std::byte{0}) visit(state);
      }
    }
  }
}

Index Microstep::domain_of(const TransitionDef& transition) const {
  if (transition.targets.empty()) return no_index;
  Index first = no_index;
  Index last = 0;
  for_each_effective_target(transition, [&](Index target) {
    first = std::min(first, target);
    last = std::max(last, target);
  });
  Index domain = transition.is_internal != 0 || transition.source == 0
                     ? transition.source.index
                     : chart_.states[transition.source].parent.index;
  while (domain != 0 && (chart_.states[domain].kind != StateKind::compound ||
                         !chart_.is_below(first, domain) || !chart_.is_below(last, domain)))
    domain = chart_.states[domain].parent;
  return domain;
}

/// removeConflictingTransitions. Two exit sets overlap just when one domain lies within the other.
void Microstep::add_unless_preempted(Index transition) {
  if (std::ranges::count(enabled_, transition) > 0) return;
  const TransitionDef& def = chart_.transitions[transition];
  const Index domain = domain_of(def);
  const auto conflicts = [&](Index other) {
    const Index theirs = domain == no_index ? no_index : domain_of(chart_.transitions[other]);
    return theirs != no_index &&
           (theirs == domain || chart_.is_below(theirs, domain) || chart_.is_below(domain, theirs));
  };
  const auto preempts = [&](Index other) {
    return conflicts(other) && !chart_.is_below(def.source, chart_.transitions[other].source);
  };
  if (std::ranges::any_of(enabled_, preempts)) return;
  std::erase_if(enabled_, conflicts);
  enabled_.push_back(transition);
}

bool Microstep::take(Index event) {
  if (event != no_index) memory_.event = event;
  if (event != no_index && context_.is_witnessed()) testify(context_, ReportKind::event, event);
  enabled_.clear();
  for (Index state = 0; state < chart_.states.size();) {
    const StateDef& def = chart_.states[state];
    if (const Index found = is_active(state) && def.is_leaf() ? first_enabled(state, event) : no_index;
        found != no_index)
      add_unless_preempted(found);
    state = is_active(state) ? state + 1 : def.end;
  }
  if (enabled_.empty() || context_.faulted()) return false;
  if (++count_ > max_microsteps) {
    context_.fail(Fault::endless_loop);
    context_.blame(context_.brain.first_transition() + enabled_.front());
    return false;
  }
  exit_states();
  for (const Index transition : enabled_) run_transition(transition);
  for (const Index transition : enabled_)
    mark_targets(chart_.transitions[transition], domain_of(chart_.transitions[transition]));
  enter_states();
  return true;
}

void Microstep::record_history(Index history) const {
  const Index parent = chart_.states[history].parent;
  const bool is_deep = chart_.states[history].kind == StateKind::deep_history;
  remembered(history, parent) = std::byte{1};
  for (Index state = parent + 1; state < chart_.states[parent].end; ++state) {
    const StateDef& def = chart_.states[state];
    remembered(history, state) =
        static_cast<std::byte>(is_active(state) && (is_deep ? def.is_leaf() : def.parent == parent));
  }
}

void Microstep::exit_states() {
  for (const Index transition : enabled_) {
    const Index domain = domain_of(chart_.transitions[transition]);
    if (domain == no_index) continue;
    for (Index state = domain + 1; state < chart_.states[domain].end; ++state)
      marks_[state] = is_active(state) ? 1 : 0;
  }
  for (Index state = 0; state < chart_.states.size(); ++state) {
    if (chart_.states[state].is_history() && marks_[chart_.states[state].parent] != 0) record_history(state);
  }
  for (Index state = size_of(chart_.states); state-- > 0;) {
    if (std::exchange(marks_[state], 0) != 0) exit(state);
  }
}

void Microstep::exit(Index state) {
  const Index part = context_.brain.first_state() + state;
  run(chart_.states[state].on_exit, part);
  for (const InvokeDef& invoke : chart_.invokes) {
    if (invoke.state == state) Node(context_, invoke.root).reset();
  }
  active_[state] = Status::idle;
  context_.report(part, Status::idle);
}

void Microstep::leave(Index state) {
  for (Index inner = chart_.states[state].end; inner-- > state;) {
    if (is_active(inner)) exit(inner);
  }
}

void Microstep::complete(std::span<const Index> wished) {
  for (Index state = 0; state < chart_.states.size(); ++state) {
    const StateDef& def = chart_.states[state];
    if (!is_active(state)) continue;
    bool has_active_child = false;
    for (Index child = state + 1; child < def.end; child = chart_.states[child].end) {
      has_active_child = has_active_child || is_active(child);
      if (def.kind == StateKind::parallel && !is_active(child) && !chart_.states[child].is_history())
        mark_with_descendants(child);
    }
    if (def.kind != StateKind::compound || has_active_child) continue;
    const auto wish = std::ranges::find_if(wished, [&](Index each) { return chart_.is_below(each, state); });
    if (wish == wished.end()) {
      mark_targets(chart_.transitions[def.initial], state);
    } else {
      mark_with_descendants(*wish);
      mark_ancestors(*wish, state);
    }
  }
  enter_states();
}

/// computeEntrySet, for one transition.
void Microstep::mark_targets(const TransitionDef& transition, Index outer) {
  for (const Index target : transition.targets) mark_with_descendants(target);
  for_each_effective_target(transition, [&](Index target) { mark_ancestors(target, outer); });
}

/// addDescendantStatesToEnter. The ancestors of what a history holds are left to mark_targets.
void Microstep::mark_with_descendants(Index state) {
  const StateDef& def = chart_.states[state];
  if (def.is_history()) {
    if (remembered(state, def.parent) == std::byte{0}) {
      marks_[state] |= history_unset;
      for (const Index target : chart_.transitions[def.initial].targets) mark_with_descendants(target);
      return;
    }
    for (Index held = def.parent + 1; held < chart_.states[def.parent].end; ++held) {
      if (remembered(state, held) != std::byte{0}) mark_with_descendants(held);
    }
    return;
  }
  marks_[state] |= entering;
  if (def.kind == StateKind::parallel) mark_missing_regions(state);
  if (def.kind != StateKind::compound) return;
  marks_[state] |= by_default;
  mark_targets(chart_.transitions[def.initial], state);
}

/// addAncestorStatesToEnter.
void Microstep::mark_ancestors(Index state, Index outer) {
  for (Index above = chart_.states[state].parent; above != outer && above != no_index;
       above = chart_.states[above].parent) {
    marks_[above] |= entering;
    if (chart_.states[above].kind == StateKind::parallel) mark_missing_regions(above);
  }
}

void Microstep::mark_missing_regions(Index parallel) {
  for (Index region = parallel + 1; region < chart_.states[parallel].end;
       region = chart_.states[region].end) {
    const bool is_covered = std::any_of(marks_.begin() + region, marks_.begin() + chart_.states[region].end,
                                        [](std::uint8_t mark) { return (mark & entering) != 0; });
    if (!is_covered && !chart_.states[region].is_history()) mark_with_descendants(region);
  }
}

void Microstep::start() {
  memory_.phase = ChartMemory::Phase::running;
  mark_with_descendants(0);
  enter_states();
}

void Microstep::enter_states() {
  for (Index state = 0; state < chart_.states.size(); ++state) {
    if ((marks_[state] & entering) != 0) enter(state);
    marks_[state] = 0;
  }
}

void Microstep::enter(Index state) {
  const StateDef& def = chart_.states[state];
  const Index part = context_.brain.first_state() + state;
  active_[state] = Status::running;
  context_.report(part, Status::running, true);
  run(def.on_entry, part);
  if ((marks_[state] & by_default) != 0) run_transition(def.initial);
  for (Index child = state + 1; child < def.end; child = chart_.states[child].end) {
    if ((marks_[child] & history_unset) != 0) run_transition(chart_.states[child].initial);
  }
  if (std::ranges::count(chart_.invokes, state, &InvokeDef::state) > 0) context_.mind.woken = 1;
  if (def.kind == StateKind::final) announce_done(state);
}

void Microstep::announce_done(Index final_state) {
  const Index parent = chart_.states[final_state].parent;
  if (parent == 0) {
    // It stays in its last state, where tools and trees can still see it.
    run(chart_.states[final_state].on_exit, context_.brain.first_state() + final_state);
    memory_.phase = ChartMemory::Phase::finished;
    return;
  }
  raise_event(context_, chart_.states[parent].done_event);
  for (Index above = chart_.states[parent].parent;
       chart_.states[above].kind == StateKind::parallel && is_in_final_state(above);
       above = chart_.states[above].parent)
    raise_event(context_, chart_.states[above].done_event);
}

bool Microstep::is_in_final_state(Index state) const {
  const StateDef& def = chart_.states[state];
  for (Index child = state + 1; child < def.end; child = chart_.states[child].end) {
    if (def.kind == StateKind::compound && is_active(child))
      return chart_.states[child].kind == StateKind::final;
    if (def.kind == StateKind::parallel && !chart_.states[child].is_history() && !is_in_final_state(child))
      return false;
  }
  return def.kind == StateKind::parallel;
}

}  // namespace skulk
