#pragma once

#include "core/editing/transaction.h"

namespace skulk {

// From BehaviorTree.CPP 3 and Groot 1 to version 4.

/// True unless the tree file declares itself as version 4.
bool is_version_3(const Project& project, const Document& file);
/// A stock node that version 4 has dropped or renamed.
bool is_version_3_node(std::string_view id);
void convert_to_version_4(Transaction& edit, const Document& file);

}  // namespace skulk
