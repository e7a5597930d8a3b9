#pragma once

#include <unordered_map>

#include "runtime/data/state/reference_visitor.h"
#include "runtime/systems/level/loaded_level.h"

// The rows of spawned agents who have died or left are freed, and later rows move up in their order. So an
// agent's row lasts only for a step, while its serial lasts for the run. An actor keeps its row.
namespace skulk {

/// The least time for which an agent's rows are kept after it dies or leaves.
inline constexpr Step gone_agent_lingers = steps_per_second;
/// Rows move only in a step that ends at a multiple of this.
inline constexpr Step steps_between_sweeps = steps_per_second / 2;

/// Frees the rows of agents that have been gone long enough and are no longer referenced, once there are
/// enough to be worth it. Returns the map from old rows to new, or nothing if none was freed.
std::optional<IndexMap> free_gone_agents(const LoadedLevel& loaded_level, State& state);

/// Moves each agent to the row that `rows` gives it, which keeps their order, and frees the others.
void close_up_agents(const LoadedLevel& loaded_level, State& state, const IndexMap& rows);

/// Renumbers references to agents, and compacts the pooled rows of the agents that remain.
class AgentRenumbering : public ReferenceVisitor {
 public:
  AgentRenumbering(const Definitions& definitions, State& state, const IndexMap& agents)
      : ReferenceVisitor({&definitions, &state}), agents_(agents) {}

  /// Compacts the pools. Call it after visiting the state.
  void repack_pools();

 protected:
  Index follow(const Table& table, Index row) override;
  bool enters(const Table& table, Index row) override;

 private:
  const IndexMap& agents_;
  /// For each pool, the old index of each new row.
  std::unordered_map<const Table*, std::vector<Index>> kept_;
};

/// Sorts the lists that are searched by agent or by text, whose order new numbers or an older file may upset.
void sort_lists(const LoadedLevel& loaded_level, State& state);

}  // namespace skulk
