#include "runtime/systems/behaviour/brain_memory.h"

#include "runtime/systems/behaviour/memory_type.h"

namespace skulk {
namespace {

struct HistoryFlag {
  std::uint8_t is_held;
  SKULK_FIELDS(is_held)
};

}  // namespace

const SharedMemoryTypes& shared_memory_types() {
  static const SharedMemoryTypes types{{"(chart)", memory_type<ChartMemory>()},
                                       {"(pending)", memory_type<ChartMemory::Pending>()},
                                       {"(history)", memory_type<HistoryFlag>()},
                                       {"(text)", memory_type<ComputedText>()}};
  return types;
}

void visit_brains(ReferenceVisitor& visitor, const LoadedLevel& loaded_level, Index agent) {
  const Scope outer = visitor.scope;
  State& state = *outer.state;
  visitor.scope.agent = agent;
  for_each_brain(loaded_level.definitions, state, agent, [&](const BrainDef& brain, const BrainRun& run) {
    visitor.scope.brain = run.brain;
    for (Value& key : std::span(state.keys).subspan(run.first_key, brain.keys.size())) {
      if (!visitor(key)) key = {};
    }
    for_each_region(brain, loaded_level.node_types, [&](Index offset, auto regions) {
      std::byte* memory = state.memory.data() + run.first_byte + offset;
      for (const MemoryRegion& region : regions) {
        visitor.scope.node = region.node;
        for (Index item = 0; item < region.count; ++item, memory += region.type.bytes) {
          if (region.type.visit != nullptr && !region.type.visit(memory, visitor))
            std::fill_n(memory, region.type.bytes, std::byte{});
        }
      }
    });
  });
  visitor.scope = outer;
}

}  // namespace skulk
