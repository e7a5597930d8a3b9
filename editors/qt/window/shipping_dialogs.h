#pragma once

#include "editors/qt/window/workspace.h"

namespace skulk {

/// Saves the project, and goes on if that worked. What is shipped is what is on disk.
using SaveThen = std::function<void(const std::function<void()>& next)>;

void show_pack_dialog(Workspace& workspace, const SaveThen& save);
void show_export_dialog(Workspace& workspace, const SaveThen& save);

}  // namespace skulk
