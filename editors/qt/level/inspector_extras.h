#pragma once

#include "editors/qt/common/shell.h"

namespace skulk {

/// The controls that one element needs besides the fields of its properties. Null if it needs none.
QWidget* make_inspector_extras(Shell& shell, Handle element);

}  // namespace skulk
