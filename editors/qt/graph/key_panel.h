#pragma once

#include "editors/qt/common/shell.h"

namespace skulk {

/// The keys of the shown tree or chart: their types, who reads and writes them, and their values, which can
/// be set while an agent runs it.
QWidget* make_key_panel(Shell& shell);

}  // namespace skulk
