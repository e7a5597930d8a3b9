#pragma once

#include "editors/compiler/models/character.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

/// Builds an additive layer that follows the agent's aim, as one undo step, and selects its blend. Each of
/// several clips is one pose. From a single clip it takes the first frame, and those that aim furthest each
/// way. Returns what it has done, in a sentence.
Result<std::string> add_aim_offset(Workbench& bench, const Character& character,
                                   std::span<const Handle> clips);

}  // namespace skulk
