#pragma once

#include <set>

#include "runtime/pack/migration/brain_hashes.h"

namespace skulk {

/// The keys that some code reads and writes, and the events that it sends to its own chart.
struct CodeUses {
  void add_code(const Definitions& definitions, Index op);
  /// Adds the uses in a node's ports and scripts, but not in its children.
  void add_node(const Definitions& definitions, const BrainHashes& brain, Index node);

  std::set<Index> read_slots;
  std::set<Index> written_slots;
  std::set<std::string_view> sent_events;
};

/// The operations that a script or an entry carries out one after another. `op` may be no_index.
std::vector<Index> statements_in(const Definitions& definitions, Index op);

}  // namespace skulk
