#pragma once

#include "editors/qt/common/shell.h"

namespace skulk {

/// Whom the debugger watches, the events that can be sent, the log, live values, the breakpoints, and a dry
/// run's stubs.
QWidget* make_debug_panel(Shell& shell);

}  // namespace skulk
