#pragma once

#include "editors/qt/common/shell.h"

namespace skulk {

/// The timeline of the selected sequence, rail, mover or animated prop.
QWidget* make_timeline_panel(Shell& shell);

}  // namespace skulk
