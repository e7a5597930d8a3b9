#pragma once

#include "editors/model/analysis/breakpoints.h"

namespace skulk {

// Breakpoints are the designer's own, so they are kept in the project's .skulk folder. A part is known by
// what it says, so its breakpoint stays with it if the file is rearranged, and goes if the part is changed
// elsewhere.

void load_breakpoints(const Project& project, Breakpoints& breakpoints);
/// Does nothing if the folder cannot be written.
void store_breakpoints(const Project& project, const Breakpoints& breakpoints);

}  // namespace skulk
