#pragma once

#include "core/storage/schema.h"
#include "runtime/systems/behaviour/brain_memory.h"

// Compiled brains count on the order of each node's ports and choices, and on the layout of its memory. A
// node schema writes those down, so that a later build can fit the brains to its own nodes.
namespace skulk {

class NodeLibrary;

/// This build's. Sleep has the enum "Sleep.ports", an enum like "Sleep.PORT" for each port that has choices,
/// and the struct "Sleep" for its memory.
std::string node_schema_of(std::span<const NodeType* const> types);

/// Brings the memory of a state up to date that was stored with brains whose nodes have been upgraded.
class MemoryUpgrade {
 public:
  /// Lays the brains of definitions from a file out for this build's nodes. A new port gets its default. The
  /// error completes "the level …".
  static Result<MemoryUpgrade> of_nodes(Definitions& definitions, std::span<const NodeType* const> types);

  /// `definitions` are the upgraded ones.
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
  std::vector<BrainMoves> brains_;  ///< Empty if the nodes are this build's.
};

}  // namespace skulk
