#include "runtime/world/agent_rows.h"

#include <set>

#include "runtime/systems/behaviour/brain_memory.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {
namespace {

/// A sweep visits everybody, so it waits until one row in this many can go.
constexpr std::size_t rows_for_each_freed = 16;

/// Finds the agents that something names, other than those who are to go.
class AgentMarker final : public ReferenceVisitor {
 public:
  AgentMarker(const Definitions& definitions, State& state, const std::vector<bool>& has_expired)
      : ReferenceVisitor({&definitions, &state}), is_named(has_expired.size()), has_expired_(has_expired) {}

  std::vector<bool> is_named;

 private:
  Index follow(const Table& table, Index row) override {
    if (&table == &table_of<Identity>) is_named[row] = true;
    return row;
  }
  bool enters(const Table& /*agents*/, Index row) override { return !has_expired_[row]; }

  const std::vector<bool>& has_expired_;
};

bool has_expired(const State& state, Index agent) {
  const Identity& identity = state.identities[agent];
  return identity.alive == 0 && identity.actor == no_index && state.step >= identity.lies_until &&
         state.step - state.lifespans[agent].ended > gone_agent_lingers;
}

IndexMap rows_that_stay(const LoadedLevel& loaded_level, State& state, const std::vector<bool>& expired) {
  AgentMarker marker(loaded_level.definitions, state, expired);
  marker(state);
  for (Index agent = 0; agent < expired.size(); ++agent) {
    if (!expired[agent]) visit_brains(marker, loaded_level, agent);
  }
  // A script may name one, as in 'crypt#3'.
  std::set<std::pair<Index, Index>> in_scripts;
  for (const InternedName& text : loaded_level.definitions.texts) {
    if (text.meaning == Meaning::spawned) in_scripts.emplace(text.index, text.object);
  }

  IndexMap rows;
  for (Index agent = 0, kept = 0; agent < expired.size(); ++agent) {
    const Identity& identity = state.identities[agent];
    const bool stays =
        !expired[agent] || marker.is_named[agent] || in_scripts.contains({identity.spawner, identity.number});
    rows.indices.push_back(stays ? kept++ : no_index);
  }
  return rows;
}

/// Gives memory back after a crowd has gone, but leaves a steady spawner its room.
template <class List>
void shorten(List& list, std::size_t size) {
  list.resize(size);
  if (list.capacity() > 4 * size) list.shrink_to_fit();
}

void close_up_brains(const Definitions& definitions, State& state, const IndexMap& rows) {
  BrainRun to;
  for (Index agent = 0; agent < state.identities.size(); ++agent) {
    if (rows(agent) == no_index) continue;
    Mind& mind = state.minds[agent];
    const BrainRun end = end_of_brains(definitions, state, agent);
    const auto move = [](auto& runs, Index first, Index last, Index place) {
      if (place != first) std::copy(runs.begin() + first, runs.begin() + last, runs.begin() + place);
    };
    move(state.statuses, mind.first_status, end.first_status, to.first_status);
    move(state.memory, mind.first_byte, end.first_byte, to.first_byte);
    move(state.keys, mind.first_key, end.first_key, to.first_key);
    move(state.key_writes, mind.first_key, end.first_key, to.first_key);
    std::tie(mind.first_status, mind.first_byte, mind.first_key) =
        std::tie(to.first_status, to.first_byte, to.first_key);
    to = end_of_brains(definitions, state, agent);
  }
  shorten(state.statuses, to.first_status);
  shorten(state.memory, to.first_byte);
  shorten(state.keys, to.first_key);
  shorten(state.key_writes, to.first_key);
}

void close_up_rows(State& state, const IndexMap& rows) {
  for_each_agent_table(state, [&](auto& table) {
    Index kept = 0;
    for (Index agent = 0; agent < table.size(); ++agent) {
      if (rows(agent) != no_index && kept++ != agent) table[kept - 1] = std::move(table[agent]);
    }
    shorten(table, kept);
  });
}

}  // namespace

std::optional<IndexMap> free_gone_agents(const LoadedLevel& loaded_level, State& state) {
  if (state.step % steps_between_sweeps != 0) return std::nullopt;
  const Index count = size_of(state.identities);
  std::size_t expiring = 0;
  for (Index agent = size_of(loaded_level.definitions.actors); agent < count; ++agent)
    expiring += has_expired(state, agent) ? 1 : 0;
  if (expiring * rows_for_each_freed <= count) return std::nullopt;

  std::vector<bool> expired(count);
  for (Index agent = 0; agent < count; ++agent) expired[agent] = has_expired(state, agent);
  IndexMap rows = rows_that_stay(loaded_level, state, expired);
  if (std::ranges::count(rows.indices, no_index) == 0) return std::nullopt;
  close_up_agents(loaded_level, state, rows);
  return rows;
}

void close_up_agents(const LoadedLevel& loaded_level, State& state, const IndexMap& rows) {
  AgentRenumbering renumbering(loaded_level.definitions, state, rows);
  renumbering(state);
  for (Index agent = 0; agent < rows.indices.size(); ++agent) {
    if (rows(agent) != no_index) visit_brains(renumbering, loaded_level, agent);
  }
  renumbering.repack_pools();
  close_up_brains(loaded_level.definitions, state, rows);
  close_up_rows(state, rows);
}

void sort_lists(const LoadedLevel& loaded_level, State& state) {
  std::ranges::stable_sort(state.claims, {}, &Claim::agent);
  std::ranges::stable_sort(state.puppets, {}, &Puppet::agent);
  std::ranges::stable_sort(state.speeches, {}, &Speech::agent);
  std::ranges::stable_sort(state.shared_keys, {}, [](const SharedKey& each) {
    return std::pair(each.squad.index, each.name.index);
  });
  tell_mechanics(loaded_level, &Mechanic::sort, state);
}

Index AgentRenumbering::follow(const Table& table, Index row) {
  if (&table == &table_of<Identity>) return agents_(row);
  if (!table.is_pool) return row;
  std::vector<Index>& kept = kept_[&table];
  kept.push_back(row);
  return size_of(kept) - 1;
}

bool AgentRenumbering::enters(const Table& table, Index row) {
  return &table != &table_of<Identity> || agents_(row) != no_index;
}

void AgentRenumbering::repack_pools() {
  for_each_list(
      [&]<class List>(List& list) {
        if constexpr (tables::is_a<List, Pool>) {
          const std::vector<Index>& kept = kept_[&table_of<typename List::value_type>];
          List packed;
          packed.reserve(kept.size() + kept.size() / 4);
          for (const Index row : kept) packed.push_back(std::move(list[row]));
          list = std::move(packed);
        }
      },
      *scope.state);
}

}  // namespace skulk
