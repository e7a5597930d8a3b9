#pragma once

#include "editors/model/tools/grips.h"

namespace skulk {

/// The grips of an object that is made of points, and of those of its points and doorways that are selected.
void add_line_grips(std::vector<Grip>& grips, LevelSession& level, Handle object, const LineType& type);

}  // namespace skulk
