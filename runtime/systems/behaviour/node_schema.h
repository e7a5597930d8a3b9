#pragma once

#include "core/storage/schema.h"
#include "runtime/systems/behaviour/brain_memory.h"

// Compiled brains depend on the order of each node's ports and choices, and on the layout of its memory. A
// node schema records these, so that a later build can upgrade the brains to its own node types.
namespace skulk {

class NodeLibrary;

/// This build's node schema. For example, Sleep has the enum "Sleep.ports", an enum like "Sleep.PORT" for
/// each port that has choices, and the struct "Sleep" for its memory.
std::string node_schema_of(std::span<const NodeType* const> types);

/// Converts the node memory in a saved state from an older build's layout to this build's.
class MemoryUpgrade {
 public:
  /// Upgrades the brains in loaded definitions to this build's node types. A new port gets its default. The
  /// error completes "the level …".
  static Result<MemoryUpgrade> of_nodes(Definitions& definitions, std::span<const NodeType* const> types);

  /// Converts the memory in `state`. `definitions` must already have been upgraded by of_nodes.
  Result<> apply(const Definitions& definitions, State& state) const;

 private:
  struct Move {
    Index from = 0;
    Index to = 0;
    Index count = 0;
    const TypeInfo* stored = nullptr;
    std::size_t stored_bytes = 0;
    MemoryType own;
  };

  struct BrainMoves {
    Index stored_bytes = 0;
    std::vector<Move> moves;
  };

  Result<> lay_out(BrainDef& brain, const Schema& stored, std::span<const NodeType* const> types);

  std::shared_ptr<const Schema> schema_;
  std::vector<BrainMoves> brains_;  ///< Empty if no upgrade is needed.
};

}  // namespace skulk
