#pragma once

#include "editors/qt/common/shell.h"

class QWidget;

namespace skulk {

/// Gives an animation to an archetype. If that needs clips that the animation lacks, or its speed suits none,
/// a dialog comes first.
void give_with_dialog(QWidget& parent, Shell& shell, Handle animation, const std::string& archetype);

}  // namespace skulk
