#include "editors/workbench/rewind/brain_match.h"

#include "runtime/behaviour/chart.h"
#include "runtime/behaviour/microstep.h"
#include "runtime/behaviour/nodes/sequence.h"
#include "runtime/behaviour/think.h"
#include "runtime/world/population.h"

namespace skulk {

namespace {

/// The operations of a state's entry that give keys their first values.
void find_initialisers(const Definitions& definitions, Index op, std::vector<Index>& found) {
  if (op == no_index) return;
  const Op& code = definitions.code[op];
  if (code.code == OpCode::initialise) found.push_back(op);
  if (code.code != OpCode::then) return;
  find_initialisers(definitions, code.a, found);
  find_initialisers(definitions, code.b, found);
}

Index initialiser_of(const Definitions& definitions, const BrainDef& brain, Index slot) {
  std::vector<Index> all;
  for (const StateDef& state : brain.chart.states) find_initialisers(definitions, state.on_entry, all);
  const auto found = std::ranges::find(all, slot, [&](Index op) { return definitions.code[op].a; });
  return found == all.end() ? no_index : *found;
}

/// A state that gains or loses children is still the same state.
StateKind family_of(StateKind kind) {
  return kind == StateKind::atomic ? StateKind::compound : kind;
}

}  // namespace

BrainMatch::BrainMatch(const Correspondence& level, Index before, Index after)
    : level_(level),
      was_(level.was.brains[before]),
      now_(level.now.brains[after]),
      keys_(IndexMap::between(was_.keys, now_.keys,
                              [](const KeyDef& key) { return std::pair(key.name, key.type); })) {
  const BrainSources& old = level.before.sources.brains[before];
  const BrainSources& fresh = level.after.sources.brains[after];
  parts.indices.assign(was_.parts(), no_index);
  match_states(old, fresh);
  match_node(was_.root, now_.root, old, fresh);
  for (const InvokeDef& invoke : was_.chart.invokes) {
    for (const InvokeDef& other : now_.chart.invokes) {
      if (parts(was_.first_state() + invoke.state) == now_.first_state() + other.state &&
          parts(invoke.root) == no_index && std::ranges::count(parts.indices, other.root) == 0)
        match_node(invoke.root, other.root, old, fresh);
    }
  }
}

void BrainMatch::match_states(const BrainSources& before, const BrainSources& after) {
  const IndexMap by_element = IndexMap::between(std::span(before.parts).subspan(was_.first_state()),
                                                std::span(after.parts).subspan(now_.first_state()));
  for (Index index = 0; index < by_element.indices.size(); ++index) {
    const Index fresh = by_element(index);
    const bool is_state = index < was_.chart.states.size();
    if (fresh == no_index || is_state != (fresh < now_.chart.states.size())) continue;
    if (is_state && index > 0) {
      const StateDef& old = was_.chart.states[index];
      const StateDef& edited = now_.chart.states[fresh];
      if (family_of(old.kind) != family_of(edited.kind) ||
          parts(was_.first_state() + old.parent) != now_.first_state() + edited.parent)
        continue;
    }
    parts.indices[was_.first_state() + index] = now_.first_state() + fresh;
  }
}

void BrainMatch::match_node(Index old, Index fresh, const BrainSources& before, const BrainSources& after) {
  if (old == no_index || fresh == no_index || before.parts[old] != after.parts[fresh] ||
      &type_of(old) != level_.after.stage->node_types[now_.nodes[fresh].type])
    return;
  parts.indices[old] = fresh;
  const NodeDef& parent = was_.nodes[old];
  const NodeDef& edited = now_.nodes[fresh];
  const IndexMap children =
      IndexMap::between(std::span(before.parts).subspan(parent.first_child, parent.child_count),
                        std::span(after.parts).subspan(edited.first_child, edited.child_count));
  for (Index child = 0; child < parent.child_count; ++child) {
    if (children(child) != no_index)
      match_node(parent.first_child + child, edited.first_child + children(child), before, after);
  }
}

const NodeType& BrainMatch::type_of(Index node) const {
  return *level_.before.stage->node_types[was_.nodes[node].type];
}

bool BrainMatch::is_same_code(Index old, Index fresh) const {
  if (old == no_index || fresh == no_index) return old == fresh;
  const Op& a = level_.was.code[old];
  const Op& b = level_.now.code[fresh];
  if (a.code != b.code) return false;
  const auto rest_is_same = [&] {
    return is_same_code(a.b, b.b) && is_same_code(a.c, b.c) && is_same_code(a.d, b.d);
  };
  switch (a.code) {
    case OpCode::constant: {
      const auto value = level_.value(level_.was.constants[a.a]);
      return value && value->fields() == level_.now.constants[b.a].fields();
    }
    case OpCode::key:
    case OpCode::assign:
    case OpCode::initialise: return keys_(a.a) == b.a && rest_is_same();
    case OpCode::in_state:
      return a.a == no_index ? b.a == no_index : parts(was_.first_state() + a.a) == now_.first_state() + b.a;
    case OpCode::call: return level_.was.functions[a.a] == level_.now.functions[b.a] && rest_is_same();
    case OpCode::component: return a.b == b.b && is_same_code(a.a, b.a);
    case OpCode::link: return a.a == b.a && rest_is_same();
    default: return is_same_code(a.a, b.a) && rest_is_same();
  }
}

bool BrainMatch::has_same_ports(Index node) const {
  return std::ranges::all_of(type_of(node).properties(), [&](const PropertyDecl* port) {
    const Index old = was_.ports[was_.nodes[node].first_port + port->index];
    const Index fresh = now_.ports[now_.nodes[parts(node)].first_port + port->index];
    const bool is_slot = port->kind == PropertyKind::key || port->kind == PropertyKind::output;
    return is_slot ? keys_(old) == fresh : is_same_code(old, fresh);
  });
}

bool BrainMatch::has_same_children(Index node) const {
  const NodeDef& old = was_.nodes[node];
  const NodeDef& fresh = now_.nodes[parts(node)];
  for (Index child = 0; child < old.child_count; ++child) {
    if (parts(old.first_child + child) != fresh.first_child + child) return false;
  }
  return old.child_count == fresh.child_count;
}

std::optional<std::vector<std::byte>> BrainMatch::memory_of(const Turn& old, Index node) const {
  if (parts(node) == no_index) return std::nullopt;
  const NodeType& type = type_of(node);
  const NodeDef& def = was_.nodes[node];
  std::vector bytes(old.memory + def.memory, old.memory + def.memory + type.memory_bytes());
  if (!type.renumber(bytes.data(), {level_.texts.indices, level_.props.indices})) return std::nullopt;
  if (has_same_children(node)) return bytes;
  if (dynamic_cast<const nodes::InTurn*>(&type) == nullptr || old.statuses[node] != Status::running)
    return std::nullopt;

  // It stays with the child that runs, or else goes on after the last that it has been through.
  const Index cursor = old.memory_at<nodes::InTurn::Memory>(def.memory).cursor;
  nodes::InTurn::Memory moved{};
  for (Index child = 0; child <= cursor && child < def.child_count; ++child) {
    if (const Index fresh = parts(def.first_child + child); fresh != no_index)
      moved.cursor = fresh - now_.nodes[parts(node)].first_child + (child < cursor ? 1 : 0);
  }
  std::memcpy(bytes.data(), &moved, sizeof moved);
  return bytes;
}

bool BrainMatch::must_restart(const Turn& old) const {
  for (Index slot = 0; slot < was_.keys.size(); ++slot) {
    if (keys_(slot) != no_index && !level_.value(old.keys[slot])) return true;
  }
  return old.faulted() || (!was_.chart.states.empty() && parts(was_.first_state()) == no_index);
}

bool BrainMatch::wind_down(const Turn& old, bool all,
                           const std::function<bool(const NodeType&)>& is_stale) const {
  bool has_acted = false;
  for (Index node = 0; node < was_.nodes.size(); ++node) {
    if (old.statuses[node] != Status::running) continue;
    if (!all && memory_of(old, node) && !is_stale(type_of(node)) &&
        (was_.nodes[node].child_count > 0 || has_same_ports(node)))
      continue;
    halt_node(old, node);
    has_acted = true;
  }
  for (Index state = 0; state < was_.chart.states.size(); ++state) {
    const Index part = was_.first_state() + state;
    if (old.statuses[part] != Status::running || (!all && parts(part) != no_index)) continue;
    Microstep(old).leave(state);
    old.memory_at<ChartMemory>(was_.chart.memory).phase = ChartMemory::Phase::running;
    has_acted = true;
  }
  old.worker.chart.raised.clear();
  return has_acted;
}

bool BrainMatch::is_untouched_and_retuned(const Turn& old, const Turn& fresh, Index slot,
                                          bool has_presets) const {
  if (old.key_writes[slot] != 1) return false;
  const Value preset = has_presets ? preset_of(level_.was, old.identity(), slot) : was_.keys[slot].initial;
  const Value& new_preset = fresh.keys[keys_(slot)];
  if (preset.kind != ValueKind::unset)
    return level_.value(preset).value_or(Value()).fields() != new_preset.fields();
  const Index initialiser = initialiser_of(level_.was, was_, slot);
  return initialiser != no_index &&
         (new_preset.kind != ValueKind::unset ||
          !is_same_code(initialiser, initialiser_of(level_.now, now_, keys_(slot))));
}

void BrainMatch::copy(const Turn& old, const Turn& fresh, bool has_presets) const {
  for (Index part = 0; part < was_.parts(); ++part) {
    if (parts(part) != no_index) fresh.statuses[parts(part)] = old.statuses[part];
  }
  for (Index node = 0; node < was_.nodes.size(); ++node) {
    if (const auto bytes = memory_of(old, node))
      std::ranges::copy(*bytes, fresh.memory + now_.nodes[parts(node)].memory);
  }
  std::copy_n(old.memory + was_.text_memory,
              std::min(was_.text_count, now_.text_count) * sizeof(ComputedText),
              fresh.memory + now_.text_memory);
  for (Index slot = 0; slot < was_.keys.size(); ++slot) {
    const auto value = keys_(slot) == no_index ? std::nullopt : level_.value(old.keys[slot]);
    if (!value || value->kind == ValueKind::unset ||
        is_untouched_and_retuned(old, fresh, slot, has_presets) ||
        (value->is_text_in(TextHome::agent) && value->index() >= now_.text_count))
      continue;
    fresh.keys[keys_(slot)] = *value;
    fresh.key_writes[keys_(slot)] = old.key_writes[slot];
  }
  if (!was_.chart.states.empty()) copy_chart(old, fresh);
}

void BrainMatch::copy_chart(const Turn& old, const Turn& fresh) const {
  auto& before = old.memory_at<ChartMemory>(was_.chart.memory);
  auto& after = fresh.memory_at<ChartMemory>(now_.chart.memory);
  after = {before.phase, before.clock, level_.text_or_empty(before.event), 0};
  for (const ChartMemory::Pending& each : before.pending()) {
    if (level_.texts(each.event) == no_index || after.pending_count == now_.chart.most_pending) continue;
    ++after.pending_count;
    after.pending().back() = {level_.texts(each.event), level_.text_or_empty(each.id), each.due};
  }
  for (Index state = 0; state < was_.chart.states.size(); ++state) {
    const StateDef& history = was_.chart.states[state];
    if (!history.is_history() || parts(was_.first_state() + state) == no_index) continue;
    const StateDef& edited = now_.chart.states[parts(was_.first_state() + state) - now_.first_state()];
    std::byte* const flags = fresh.memory + edited.memory;
    for (Index held = history.parent; held < was_.chart.states[history.parent].end; ++held) {
      if (old.memory[history.memory + held - history.parent] == std::byte{0}) continue;
      const Index part = parts(was_.first_state() + held);
      // With a state missing, it is as if it had never held any.
      flags[part == no_index ? 0 : part - now_.first_state() - edited.parent] =
          part == no_index ? std::byte{0} : std::byte{1};
    }
  }
}

void BrainMatch::resume(const Turn& turn) {
  const ChartDef& chart = turn.brain.chart;
  if (chart.states.empty() || turn.memory_at<ChartMemory>(chart.memory).phase != ChartMemory::Phase::running)
    return;
  std::vector<Index> initialisers;
  for (Index state = 0; state < chart.states.size(); ++state) {
    if (turn.statuses[turn.brain.first_state() + state] == Status::running)
      find_initialisers(turn.definitions(), chart.states[state].on_entry, initialisers);
  }
  for (const Index op : initialisers) evaluate(turn, op);
  Microstep(turn).complete();
  // They are heard at its next think.
  for (const Index event : std::exchange(turn.worker.chart.raised, {})) send_event(turn, event);
}

}  // namespace skulk
