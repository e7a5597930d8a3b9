#pragma once

#include "editors/qt/common/shell.h"
#include "editors/qt/film/footage.h"

namespace skulk {

/// Asks what to save, and saves it, with progress and a way to cancel. It closes if `source`, which owns what
/// is filmed, is destroyed.
void show_film_dialog(QWidget& parent, Shell& shell, QObject& source,
                      std::vector<std::unique_ptr<Footage>> choices, bool is_video);

}  // namespace skulk
