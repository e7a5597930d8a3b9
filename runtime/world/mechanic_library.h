#pragma once

#include "runtime/systems/level/mechanic.h"

namespace skulk {

std::span<const Mechanic> all_mechanics();

}  // namespace skulk
