#pragma once

#include "runtime/systems/behaviour/functions.h"

namespace skulk {

/// By name.
std::span<const Function> all_functions();
const Function* find_function(std::string_view name);

}  // namespace skulk
