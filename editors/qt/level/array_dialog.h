#pragma once

#include <QWidget>

#include "editors/model/level/level_session.h"

namespace skulk {

/// Asks how to repeat the selection, and shows the copies in the level meanwhile.
void show_array_dialog(QWidget& parent, LevelSession& level);

}  // namespace skulk
