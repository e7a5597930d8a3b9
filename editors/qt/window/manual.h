#pragma once

#include "editors/qt/window/workspace.h"

namespace skulk {

/// The manual's page for the widget that has the focus, such as "asking.md#rewind". The workspace may be
/// null.
QString page_for(const Workspace* workspace);

/// Shows a page in the manual's window. Only one such window is ever open.
void show_manual(QWidget& window, const QString& page);

}  // namespace skulk
