#pragma once

#include "editors/qt/common/shell.h"

namespace skulk {

/// What the inspector shows below the declared properties: the ports of a subtree or an unknown node, a
/// state's tree, actions and transitions, or the keys of an agent's brain. Null if there is nothing of the
/// kind.
QWidget* make_behaviour_extras(Shell& shell, Handle element);

}  // namespace skulk
