#pragma once

#include "editors/model/commands/clashes.h"
#include "editors/qt/common/shell.h"

namespace skulk {

class Workspace;

// Each lists what has changed in some files, and asks what to do. Closing one does nothing.

void show_recovery_dialog(Workspace& workspace, std::span<const Draft> drafts, std::function<void()> restore,
                          std::function<void()> discard);
/// `next` runs once the clashes are settled.
void show_clash_dialog(Workspace& workspace, const std::vector<Clash>& clashes,
                       const std::function<void()>& next);

}  // namespace skulk
