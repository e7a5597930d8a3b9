#pragma once

#include "editors/qt/common/shell.h"

namespace skulk {

/// The watched agent's live values, and a plot over time of the one that is clicked.
QWidget* make_readings_view(Shell& shell);

}  // namespace skulk
