#pragma once

#include "editors/model/workbench/workbench.h"

namespace skulk {

/// Writes the selected objects to a new prefab, with its origin at their bottom centre, and replaces them
/// with an instance. Undo brings the objects back, and leaves the file.
Result<> make_prefab(Workbench& bench, std::string_view name);

/// The instances that the selection is, or lies in.
std::vector<Handle> selected_instances(const Workbench& bench);
/// The overrides of the selected instances, or of their selected objects.
std::vector<Handle> selected_overrides(const Workbench& bench);

void apply_overrides(Workbench& bench);
void revert_overrides(Workbench& bench);
void unpack_instances(Workbench& bench);

}  // namespace skulk
