#pragma once

#include "editors/model/tree/node_choices.h"
#include "editors/qt/common/shell.h"

namespace skulk {

/// The searchable list of what the shown tree can take, to drag onto it or to double-click.
QWidget* make_node_palette(Shell& shell, std::function<void(const NodeChoice&)> chosen);

}  // namespace skulk
