#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/behaviour/node_type.h"
#include "runtime/systems/level/loaded_level.h"

// The layout of State::memory.
namespace skulk {

/// One struct or several, side by side in a brain's memory.
struct MemoryRegion {
  std::string_view name;  ///< The struct's name in a node schema.
  MemoryType type;
  Index count = 1;
  const NodeDef* node = nullptr;
};

/// The structs in a brain's memory that belong to no node.
struct SharedMemoryTypes {
  MemoryRegion chart;
  MemoryRegion pending;
  MemoryRegion history;
  MemoryRegion text;
};
const SharedMemoryTypes& shared_memory_types();

/// The bytes that a region takes, with its padding.
inline std::uint64_t aligned_size(std::uint64_t bytes) {
  return (bytes + node_memory_alignment - 1) / node_memory_alignment * node_memory_alignment;
}

/// Calls `visit` with each memory offset stored in a brain, and the consecutive regions that start there.
template <class Brain, class Visit>
void for_each_region(Brain& brain, std::span<const NodeType* const> node_types, const Visit& visit) {
  const SharedMemoryTypes& types = shared_memory_types();
  const auto times = [](MemoryRegion region, Index count) {
    return MemoryRegion{region.name, region.type, count};
  };
  using Regions = std::initializer_list<MemoryRegion>;
  for (auto& node : brain.nodes) {
    const NodeType& type = *node_types[node.type];
    visit(node.memory, Regions{{type.facts.tag, type.memory(), 1, &node}});
  }
  auto& chart = brain.chart;
  if (!chart.states.empty())
    visit(chart.memory, Regions{types.chart, times(types.pending, chart.most_pending)});
  for (auto& state : chart.states) {
    if (state.is_history())
      visit(state.memory, Regions{times(types.history, chart.states[state.parent].end - state.parent)});
  }
  visit(brain.text_memory, Regions{times(types.text, brain.text_count)});
}

/// One of an agent's brains, and where its ranges start in State::statuses, memory and keys.
struct BrainRun {
  Index brain = 0;
  Index first_status = 0;
  Index first_byte = 0;
  Index first_key = 0;
};

/// Calls `visit` with an agent's brain, and then its director if it has one. Returns where their ranges end.
template <class Visit>
BrainRun for_each_brain(const Definitions& definitions, const State& state, Index agent, const Visit& visit) {
  const ArchetypeDef& archetype = definitions.archetypes[state.identities[agent].archetype];
  const Mind& mind = state.minds[agent];
  BrainRun run{no_index, mind.first_status, mind.first_byte, mind.first_key};
  for (const Index index : {archetype.brain.index, archetype.animation_binding.director.index}) {
    if (index == no_index) continue;
    const BrainDef& brain = definitions.brains[index];
    run.brain = index;
    visit(brain, run);
    run = {no_index, run.first_status + brain.parts(), run.first_byte + brain.memory_bytes,
           run.first_key + size_of(brain.keys)};
  }
  return run;
}

inline BrainRun end_of_brains(const Definitions& definitions, const State& state, Index agent) {
  return for_each_brain(definitions, state, agent, [](const BrainDef& /*brain*/, const BrainRun& /*run*/) {});
}

/// Visits the references in an agent's keys and memory. Clears any key or struct whose required row has been
/// removed.
void visit_brains(ReferenceVisitor& visitor, const LoadedLevel& loaded_level, Index agent);

}  // namespace skulk
