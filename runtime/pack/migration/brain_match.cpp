#include "runtime/pack/migration/brain_match.h"

#include <cstring>

#include "core/base/hash.h"
#include "runtime/pack/migration/code_uses.h"
#include "runtime/pack/migration/node_pairing.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/evaluate.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/behaviour/microstep.h"
#include "runtime/systems/behaviour/think.h"
#include "runtime/systems/gameplay/population.h"
#include "runtime/systems/nodes/sequence.h"

namespace skulk {

namespace {

Index initialiser_of(const Definitions& definitions, const BrainDef& brain, Index slot) {
  for (const StateDef& state : brain.chart.states) {
    for (const Index op : statements_in(definitions, state.on_entry)) {
      if (definitions.code[op].code == OpCode::initialise && definitions.code[op].a == slot) return op;
    }
  }
  return no_index;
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

std::vector<Index> parents_in(const BrainDef& brain) {
  std::vector<Index> parents(brain.nodes.size(), no_index);
  for (const InvokeDef& invoke : brain.chart.invokes)
    parents[invoke.root] = brain.first_state() + invoke.state;
  for (Index node = 0; node < brain.nodes.size(); ++node) {
    for (Index child = 0; child < brain.nodes[node].child_count; ++child)
      parents[brain.nodes[node].first_child + child] = node;
  }
  return parents;
}

}  // namespace

BrainMatch::BrainMatch(IdRemap& level, Index before, Index after)
    : level_(level),
      old_(level, true, before),
      fresh_(level, false, after),
      was_(old_.brain),
      now_(fresh_.brain),
      old_parents_(parents_in(was_)),
      new_parents_(parents_in(now_)),
      keys_(IndexMap::between(was_.keys, now_.keys,
                              [](const KeyDef& key) { return std::pair(key.name, key.type); })) {
  if (level.edit != nullptr && level.edit->parts_before[before].size() == was_.parts() &&
      level.edit->parts_after[after].size() == now_.parts()) {
    old_parts_ = level.edit->parts_before[before];
    new_parts_ = level.edit->parts_after[after];
  }
  parts.indices.assign(was_.parts(), no_index);
  is_taken_.resize(now_.nodes.size());
  match_states();
  match_node(was_.root, now_.root);
  for (const InvokeDef& invoke : was_.chart.invokes) {
    for (const InvokeDef& other : now_.chart.invokes) {
      if (parts(was_.first_state() + invoke.state) == now_.first_state() + other.state)
        match_node(invoke.root, other.root);
    }
  }
  match_moved_nodes();
  old_parts_by_new_ = parts.inverse(now_.parts());
}

void BrainMatch::match_moved_nodes() {
  // A key of zero names no node. One that several have is ambiguous.
  const auto match_by = [&](const auto& key_of) {
    std::map<std::uint64_t, std::array<std::vector<Index>, 2>> unmatched;
    for (Index node = 0; node < was_.nodes.size(); ++node) {
      if (parts(node) == no_index) unmatched[key_of(old_, old_parts_, node)][0].push_back(node);
    }
    for (Index node = 0; node < now_.nodes.size(); ++node) {
      if (!is_taken_[node]) unmatched[key_of(fresh_, new_parts_, node)][1].push_back(node);
    }
    // Parents come first, and bring their children with them.
    std::map<Index, Index> pairs;
    for (const auto& [key, nodes] : unmatched) {
      if (key != 0 && nodes[0].size() == 1 && nodes[1].size() == 1) pairs[nodes[0][0]] = nodes[1][0];
    }
    for (const auto& [old, fresh] : pairs) match_node(old, fresh);
  };
  using Numbers = std::span<const Index>;
  if (!old_parts_.empty())
    return match_by([](const BrainHashes& /*brain*/, Numbers numbers, Index node) { return numbers[node]; });
  match_by([](const BrainHashes& brain, Numbers /*numbers*/, Index node) {
    return brain.name_of(node).empty() ? 0 : hash_bytes(brain.name_of(node), brain.kinds[node]);
  });
  match_by([](const BrainHashes& brain, Numbers /*numbers*/, Index node) { return brain.branches[node]; });
}

bool BrainMatch::has_moved(Index node) const {
  return parts.has_lost(old_parents_[node]) || parts(old_parents_[node]) != new_parents_[parts(node)];
}

bool BrainMatch::find_new_place(const AgentContext& old, Index node, const std::vector<bool>& runs_on,
                                BrainLosses& losses) const {
  // The nearest of its old ancestors that runs on must be above it still.
  Index anchor = old_parents_[node];
  while (anchor < was_.nodes.size() && !runs_on[anchor]) anchor = old_parents_[anchor];
  if (parts.has_lost(anchor)) return false;

  std::map<Index, Index> adoptions = losses.adoptions;
  Index child = parts(node);
  for (Index parent = new_parents_[child]; parent < now_.nodes.size();
       parent = new_parents_[child = parent]) {
    const Index former = old_parts_by_new_(parent);
    const bool is_anchor = parent == parts(anchor);
    if (adoptions.try_emplace(parent, child).first->second != child ||
        (!is_anchor && (!fresh_.type_of(parent).can_adopt() ||
                        (former != no_index && old.statuses[former] == Status::running))))
      return false;
    if (is_anchor) break;
  }
  if (new_parents_[child] != parts(anchor)) return false;
  losses.adoptions = std::move(adoptions);
  return true;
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
  if (parts(old) != no_index || is_taken_[fresh]) return;
  parts.indices[old] = fresh;
  is_taken_[fresh] = true;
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

std::optional<std::vector<std::byte>> BrainMatch::memory_of(const AgentContext& old, Index node,
                                                            ReferenceVisitor& renumber) const {
  if (parts(node) == no_index) return std::nullopt;
  const NodeType& type = old_.type_of(node);
  const NodeDef& def = was_.nodes[node];
  std::vector bytes(old.memory + def.memory, old.memory + def.memory + type.memory().bytes);
  if (type.memory().visit != nullptr && !type.memory().visit(bytes.data(), renumber)) return std::nullopt;
  if (has_same_children(node)) return bytes;
  if (old.statuses[node] != Status::running) return std::nullopt;
  if (dynamic_cast<const nodes::InTurn*>(&type) == nullptr)
    return type.can_adopt() && (type.kind == NodeKind::decorator || bytes.empty()) ? std::optional(bytes)
                                                                                   : std::nullopt;

  // It stays with the child that runs, or else goes on after the last that it has been through.
  const Index cursor = old.memory_at<nodes::InTurn::Memory>(def.memory).cursor;
  nodes::InTurn::Memory moved{};
  for (Index child = 0; child <= cursor && child < def.child_count; ++child) {
    if (const Index fresh = parts(def.first_child + child);
        fresh != no_index && !has_moved(def.first_child + child))
      moved.cursor = fresh - now_.nodes[parts(node)].first_child + (child < cursor ? 1 : 0);
  }
  std::memcpy(bytes.data(), &moved, sizeof moved);
  return bytes;
}

bool BrainMatch::must_restart(const AgentContext& old, const Identity* with_presets,
                              ReferenceVisitor& renumber) const {
  for (Index slot = 0; slot < was_.keys.size(); ++slot) {
    Value value = old.keys[slot];
    if (keys_(slot) != no_index && (level_.names_lost_object(value) || !renumber(value)) &&
        !is_untouched_and_retuned(old, slot, with_presets))
      return true;
  }
  return old.faulted() || (!was_.chart.states.empty() && parts(was_.first_state()) == no_index);
}

BrainLosses BrainMatch::wind_down(const AgentContext& old, bool all,
                                  const std::function<bool(const NodeType&)>& is_stale,
                                  ReferenceVisitor& renumber) const {
  BrainLosses losses;
  std::vector<bool> runs_on(was_.nodes.size());
  std::vector<Index> moved;
  for (Index node = 0; node < was_.nodes.size(); ++node) {
    if (old.statuses[node] != Status::running) continue;
    const Index parent = old_parents_[node];
    const bool parent_runs_on = parent >= was_.nodes.size() || runs_on[parent];
    runs_on[node] =
        !all && memory_of(old, node, renumber) && !is_stale(old_.type_of(node)) &&
        (was_.nodes[node].child_count > 0 || old_.settings[node] == fresh_.settings[parts(node)]) &&
        (has_moved(node) ? find_new_place(old, node, runs_on, losses) : parent_runs_on);
    if (runs_on[node] && has_moved(node)) moved.push_back(node);
    if (!runs_on[node] && parent_runs_on) losses.halted_nodes.push_back(node);
  }
  // Those that move out are hidden from the halt of their old parents.
  for (const Index node : moved) old.statuses[node] = Status::idle;
  for (const Index node : losses.halted_nodes) halt_node(old, node);
  for (const Index node : moved) old.statuses[node] = Status::running;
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

bool BrainMatch::is_untouched_and_retuned(const AgentContext& old, Index slot,
                                          const Identity* with_presets) const {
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

void BrainMatch::copy(const AgentContext& old, const AgentContext& fresh, bool has_presets,
                      ReferenceVisitor& renumber) const {
  for (Index part = 0; part < was_.parts(); ++part) {
    // A result means something only to the parent that saw it.
    if (parts(part) != no_index &&
        (part >= was_.nodes.size() || !has_moved(part) || !is_done(old.statuses[part])))
      fresh.statuses[parts(part)] = old.statuses[part];
  }
  for (Index node = 0; node < was_.nodes.size(); ++node) {
    if (old_.type_of(node).memory().bytes == 0) continue;
    if (const auto bytes = memory_of(old, node, renumber))
      std::ranges::copy(*bytes, fresh.memory + now_.nodes[parts(node)].memory);
  }
  copy_keys(old, fresh, has_presets, renumber);
  if (!was_.chart.states.empty()) copy_chart(old, fresh, renumber);
}

void BrainMatch::copy_keys(const AgentContext& old, const AgentContext& fresh, bool has_presets,
                           ReferenceVisitor& renumber) const {
  std::copy_n(old.memory + was_.text_memory,
              std::min(was_.text_count, now_.text_count) * sizeof(ComputedText),
              fresh.memory + now_.text_memory);
  for (Index slot = 0; slot < was_.keys.size(); ++slot) {
    if (keys_(slot) == no_index) continue;
    Value value = old.keys[slot];
    // The new brain may have less room for computed texts.
    if (value.is_text_in(TextHome::agent) && value.index() >= now_.text_count) {
      value = Value::of_text(level_.text_spelled(letters_of(old, value)));
    } else if (level_.names_lost_object(value) || !renumber(value)) {
      continue;
    }
    if (is_untouched_and_retuned(old, slot, has_presets ? &fresh.identity() : nullptr)) continue;
    fresh.keys[keys_(slot)] = value;
    fresh.key_writes[keys_(slot)] = old.key_writes[slot];
  }
}

void BrainMatch::copy_chart(const AgentContext& old, const AgentContext& fresh,
                            ReferenceVisitor& renumber) const {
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

void BrainMatch::note(const BrainLosses& losses, Index agent, std::vector<MigrationNote>& notes) const {
  using enum MigrationNote::Change;
  using Subject = MigrationNote::Subject;
  for (const Index state : losses.left_states)
    notes.push_back({states_(state) == no_index ? dropped : restarted, Subject::state,
                     level_.was.texts[was_.chart.states[state].id].text, agent});
  for (const Index node : losses.halted_nodes) {
    notes.push_back(
        {parts(node) == no_index ? dropped : restarted, Subject::node, old_.label_of(node), agent});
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
