#pragma once

#include "editors/qt/common/shell.h"

namespace skulk {

/// The page on which the player's actions are named, bound to keys and given their buffers.
void show_keys_page(QWidget& parent, Shell& shell);

}  // namespace skulk
