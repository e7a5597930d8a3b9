#pragma once

#include "editors/workbench/workbench.h"

namespace skulk {

// What the Edit menu does to the selection, whether that lies in a level, a tree or a table.

/// The selected elements that can be deleted or duplicated.
std::vector<Handle> editable_selection(const Workbench& bench);
void delete_selection(Workbench& bench);
void duplicate_selection(Workbench& bench);

}  // namespace skulk
