#pragma once

#include "editors/qt/common/commands.h"

namespace skulk {

// The menu toggles that persist across runs and levels.

/// From now on, saves each toggle whenever the user changes it.
void remember_switches(const Commands& commands);
void restore_switches(const Commands& commands);

}  // namespace skulk
