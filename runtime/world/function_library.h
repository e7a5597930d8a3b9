#pragma once

#include "runtime/systems/behaviour/functions.h"

namespace skulk {

/// Every function that scripts can call, sorted by name.
std::span<const Function> all_functions();
const Function* find_function(std::string_view name);

}  // namespace skulk
