#pragma once

#include "runtime/pack/migration/brain_hashes.h"

namespace skulk {

/// Pairs a node's children before and after an edit, when the editor has not tracked them. Nodes have no ids,
/// so they are matched by type, name, ports and descendants, in order where possible.
IndexMap pair_children(const BrainHashes& was, const NodeDef& old, const BrainHashes& now,
                       const NodeDef& fresh);

}  // namespace skulk
