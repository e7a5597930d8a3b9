#pragma once

#include "editors/common/shell.h"

namespace skulk {

/// The timeline of the selected sequence, rail, mover or animated prop.
QWidget* make_timeline_panel(Shell& shell);

}  // namespace skulk
