#pragma once

#include "runtime/world/world.h"

namespace skulk {

/// Each index in a world's state that names nothing, or the wrong kind of thing.
std::vector<std::string> stale_references(const World& world);

}  // namespace skulk
