#pragma once

#include "editors/qt/common/commands.h"

namespace skulk {

// The switches that last from one run, and one level, to the next.

/// From now on, each is stored when it is used.
void remember_switches(const Commands& commands);
void restore_switches(const Commands& commands);

}  // namespace skulk
