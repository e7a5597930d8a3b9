#pragma once

#include "editors/model/workbench/workbench.h"

namespace skulk {

/// Deletes, moves, copies or retunes one thing: in the open level, in a table, or among these parts of a
/// brain. The result may have errors.
void edit_at_random(Workbench& bench, std::span<const Handle> parts, Random& random);

}  // namespace skulk
