#pragma once

#include "runtime/pack/migration/brain_hashes.h"

namespace skulk {

/// Pairs the children of a node with those of its edited self, where no editor can say which is which. Nodes
/// have no ids, so it goes by their types, names, ports and descendants, and keeps their order where it can.
IndexMap pair_children(const BrainHashes& was, const NodeDef& old, const BrainHashes& now,
                       const NodeDef& fresh);

}  // namespace skulk
