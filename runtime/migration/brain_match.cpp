#include "runtime/migration/brain_match.h"

#include <cstring>

#include "runtime/behaviour/chart.h"
#include "runtime/behaviour/microstep.h"
#include "runtime/behaviour/nodes/sequence.h"
#include "runtime/behaviour/think.h"
#include "runtime/migration/node_pairing.h"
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

std::vector<std::string_view> state_ids(const Definitions& definitions, const BrainDef& brain) {
  std::vector<std::string_view> ids;
  // The chart itself is the same chart whatever it is called.
  for (const StateDef& state : brain.chart.states)
    ids.push_back(ids.empty() ? std::string_view() : definitions.texts[state.id].text);
  return ids;
}

}  // namespace

BrainMatch::BrainMatch(IdRemap& level, Index before, Index after)
    : level_(level),
      old_(level, true, before),
      fresh_(level, false, after),
      was_(old_.brain),
      now_(fresh_.brain),
      keys_(IndexMap::between(was_.keys, now_.keys,
                              [](const KeyDef& key) { return std::pair(key.name, key.type); })) {
  if (level.edit != nullptr && level.edit->parts_before[before].size() == was_.parts() &&
      level.edit->parts_after[after].size() == now_.parts()) {
    old_parts_ = level.edit->parts_before[before];
    new_parts_ = level.edit->parts_after[after];
  }
  parts.indices.assign(was_.parts(), no_index);
  match_states();
  match_node(was_.root, now_.root);
  for (const InvokeDef& invoke : was_.chart.invokes) {
    for (const InvokeDef& other : now_.chart.invokes) {
      if (parts(was_.first_state() + invoke.state) == now_.first_state() + other.state &&
          parts(invoke.root) == no_index && std::ranges::count(parts.indices, other.root) == 0)
        match_node(invoke.root, other.root);
    }
  }
}

void BrainMatch::match_states() {
  // The editor knows transitions too.
  const IndexMap same =
      old_parts_.empty()
          ? IndexMap::between(state_ids(level_.was, was_), state_ids(level_.now, now_))
          : IndexMap::between(old_parts_.subspan(was_.first_state()), new_parts_.subspan(now_.first_state()));
  states_.indices.assign(was_.chart.states.size(), no_index);
  for (Index index = 0; index < same.indices.size(); ++index) {
    const Index fresh = same(index);
    const bool is_state = index < was_.chart.states.size();
    if (fresh == no_index || is_state != (fresh < now_.chart.states.size())) continue;
    if (is_state && index > 0) {
      const StateDef& old = was_.chart.states[index];
      const StateDef& edited = now_.chart.states[fresh];
      if (!edited.is_history()) states_.indices[index] = fresh;
      if (family_of(old.kind) != family_of(edited.kind) ||
          parts(was_.first_state() + old.parent) != now_.first_state() + edited.parent)
        continue;
    }
    parts.indices[was_.first_state() + index] = now_.first_state() + fresh;
  }
}

void BrainMatch::match_node(Index old, Index fresh) {
  if (old == no_index || fresh == no_index || old_.kinds[old] != fresh_.kinds[fresh] ||
      (!old_parts_.empty() && old_parts_[old] != new_parts_[fresh]))
    return;
  parts.indices[old] = fresh;
  const NodeDef& parent = was_.nodes[old];
  const NodeDef& edited = now_.nodes[fresh];
  if (parent.child_count == 0 || edited.child_count == 0) return;
  const IndexMap children =
      old_parts_.empty() ? pair_children(old_, parent, fresh_, edited)
                         : IndexMap::between(old_parts_.subspan(parent.first_child, parent.child_count),
                                             new_parts_.subspan(edited.first_child, edited.child_count));
  for (Index child = 0; child < parent.child_count; ++child) {
    if (children(child) != no_index)
      match_node(parent.first_child + child, edited.first_child + children(child));
  }
}

bool BrainMatch::has_same_children(Index node) const {
  const NodeDef& old = was_.nodes[node];
  const NodeDef& fresh = now_.nodes[parts(node)];
  for (Index child = 0; child < old.child_count; ++child) {
    if (parts(old.first_child + child) != fresh.first_child + child) return false;
  }
  return old.child_count == fresh.child_count;
}

std::optional<std::vector<std::byte>> BrainMatch::memory_of(const Turn& old, Index node,
                                                            ReferenceVisitor& renumber) const {
  if (parts(node) == no_index) return std::nullopt;
  const NodeType& type = old_.type_of(node);
  const NodeDef& def = was_.nodes[node];
  std::vector bytes(old.memory + def.memory, old.memory + def.memory + type.memory().bytes);
  if (type.memory().visit != nullptr && !type.memory().visit(bytes.data(), renumber)) return std::nullopt;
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

bool BrainMatch::must_restart(const Turn& old, const Identity* with_presets,
                              ReferenceVisitor& renumber) const {
  for (Index slot = 0; slot < was_.keys.size(); ++slot) {
    Value value = old.keys[slot];
    if (keys_(slot) != no_index && (level_.names_lost_object(value) || !renumber(value)) &&
        !is_untouched_and_retuned(old, slot, with_presets))
      return true;
  }
  return old.faulted() || (!was_.chart.states.empty() && parts(was_.first_state()) == no_index);
}

BrainLosses BrainMatch::wind_down(const Turn& old, bool all,
                                  const std::function<bool(const NodeType&)>& is_stale,
                                  ReferenceVisitor& renumber) const {
  BrainLosses losses;
  for (Index node = 0; node < was_.nodes.size(); ++node) {
    if (old.statuses[node] != Status::running) continue;
    if (!all && memory_of(old, node, renumber) && !is_stale(old_.type_of(node)) &&
        (was_.nodes[node].child_count > 0 || old_.settings[node] == fresh_.settings[parts(node)]))
      continue;
    halt_node(old, node);
    losses.halted_nodes.push_back(node);
  }
  for (Index state = 0; state < was_.chart.states.size(); ++state) {
    const Index part = was_.first_state() + state;
    if (old.statuses[part] == Status::running && (all || parts(part) == no_index))
      losses.left_states.push_back(state);
  }
  for (const Index state : losses.left_states) {
    Microstep(old).leave(state);
    old.memory_at<ChartMemory>(was_.chart.memory).phase = ChartMemory::Phase::running;
  }
  old.worker.chart.raised.clear();
  return losses;
}

bool BrainMatch::is_untouched_and_retuned(const Turn& old, Index slot, const Identity* with_presets) const {
  if (old.key_writes[slot] > 1) return false;
  const bool has_presets = with_presets != nullptr;
  const Value preset = has_presets ? preset_of(level_.was, old.identity(), slot) : was_.keys[slot].initial;
  if (old.key_writes[slot] == 0) return preset.kind == ValueKind::unset;
  const Value new_preset =
      has_presets ? preset_of(level_.now, *with_presets, keys_(slot)) : now_.keys[keys_(slot)].initial;
  if (preset.kind != ValueKind::unset) return old_.value(preset) != fresh_.value(new_preset);
  const Index initialiser = initialiser_of(level_.was, was_, slot);
  return initialiser != no_index &&
         (new_preset.kind != ValueKind::unset ||
          old_.code(initialiser) != fresh_.code(initialiser_of(level_.now, now_, keys_(slot))));
}

void BrainMatch::copy(const Turn& old, const Turn& fresh, bool has_presets,
                      ReferenceVisitor& renumber) const {
  for (Index part = 0; part < was_.parts(); ++part) {
    if (parts(part) != no_index) fresh.statuses[parts(part)] = old.statuses[part];
  }
  for (Index node = 0; node < was_.nodes.size(); ++node) {
    if (old_.type_of(node).memory().bytes == 0) continue;
    if (const auto bytes = memory_of(old, node, renumber))
      std::ranges::copy(*bytes, fresh.memory + now_.nodes[parts(node)].memory);
  }
  std::copy_n(old.memory + was_.text_memory,
              std::min(was_.text_count, now_.text_count) * sizeof(ComputedText),
              fresh.memory + now_.text_memory);
  for (Index slot = 0; slot < was_.keys.size(); ++slot) {
    if (keys_(slot) == no_index) continue;
    Value value = old.keys[slot];
    // The new brain may have less room for computed texts.
    if (value.is_text_in(TextHome::agent) && value.index() >= now_.text_count) {
      value = Value::of_text(level_.text_spelled(letters_of(old, value)));
    } else if (!renumber(value)) {
      continue;
    }
    if (is_untouched_and_retuned(old, slot, has_presets ? &fresh.identity() : nullptr)) continue;
    fresh.keys[keys_(slot)] = value;
    fresh.key_writes[keys_(slot)] = old.key_writes[slot];
  }
  if (!was_.chart.states.empty()) copy_chart(old, fresh, renumber);
}

void BrainMatch::copy_chart(const Turn& old, const Turn& fresh, ReferenceVisitor& renumber) const {
  auto& before = old.memory_at<ChartMemory>(was_.chart.memory);
  auto& after = fresh.memory_at<ChartMemory>(now_.chart.memory);
  after = before;
  after.pending_count = std::min(before.pending_count, now_.chart.most_pending);
  std::ranges::copy(before.pending().first(after.pending_count), after.pending().begin());
  renumber(after);
  for (ChartMemory::Pending& each : after.pending()) renumber(each);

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

void BrainMatch::resume(const Turn& turn, std::span<const Index> left_states) const {
  const ChartDef& chart = turn.brain.chart;
  if (chart.states.empty() || turn.memory_at<ChartMemory>(chart.memory).phase != ChartMemory::Phase::running)
    return;
  std::vector<Index> initialisers;
  for (Index state = 0; state < chart.states.size(); ++state) {
    if (turn.statuses[turn.brain.first_state() + state] == Status::running)
      find_initialisers(turn.definitions(), chart.states[state].on_entry, initialisers);
  }
  for (const Index op : initialisers) evaluate(turn, op);
  std::vector<Index> wished;
  // The deepest come last among those that were left.
  for (std::size_t left = left_states.size(); left-- > 0;) {
    if (states_(left_states[left]) != no_index) wished.push_back(states_(left_states[left]));
  }
  Microstep(turn).complete(wished);
  // They are heard at its next think.
  for (const Index event : std::exchange(turn.worker.chart.raised, {})) send_event(turn, event);
}

void BrainMatch::note(const BrainLosses& losses, Index agent, std::vector<MigrationNote>& notes) const {
  using enum MigrationNote::Change;
  using Subject = MigrationNote::Subject;
  for (const Index state : losses.left_states)
    notes.push_back({states_(state) == no_index ? dropped : restarted, Subject::state,
                     level_.was.texts[was_.chart.states[state].id].text, agent});
  for (const Index node : losses.halted_nodes) {
    const HostNodeDef* hosted = was_.host_node(node);
    const std::string_view type = hosted != nullptr ? hosted->id : old_.type_of(node).facts.tag;
    notes.push_back({parts(node) == no_index ? dropped : restarted, Subject::node,
                     std::string(old_.name_of(node).empty() ? type : old_.name_of(node)), agent});
  }
  const IndexMap old_keys = keys_.inverse(now_.keys.size());
  for (Index slot = 0; slot < was_.keys.size(); ++slot) {
    if (keys_(slot) == no_index) notes.push_back({dropped, Subject::key, was_.keys[slot].name, agent});
  }
  for (Index slot = 0; slot < now_.keys.size(); ++slot) {
    if (old_keys(slot) == no_index) notes.push_back({added, Subject::key, now_.keys[slot].name, agent});
  }
}

}  // namespace skulk
