#pragma once

#include "core/editing/naming.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

// What the Edit menu does to the selection, whether that lies in a level, a tree or a table.

/// The selected elements that can be deleted or duplicated.
std::vector<Handle> editable_selection(const Workbench& bench);
void delete_selection(Workbench& bench);
void duplicate_selection(Workbench& bench);

/// The selected objects, nodes or states as text, or nothing if there are none.
std::string copy_selection(const Workbench& bench);
/// Pastes objects into the open level, at the positions that they were copied from.
Result<> paste_objects(Workbench& bench, std::string_view text);

/// Every mention of the one selected thing, or of its file.
std::vector<Usage> usages_of_selection(const Workbench& bench);

void apply_fix(History& history, const QuickFix& fix);

}  // namespace skulk
