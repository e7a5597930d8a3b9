#pragma once

#include "editors/qt/common/commands.h"

namespace skulk {

/// Lists every command, and lets each be given other keys. A change takes effect at once.
void show_shortcuts_dialog(QWidget& parent, const Commands& commands);

}  // namespace skulk
