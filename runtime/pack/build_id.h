#pragma once

#include <string_view>

namespace skulk {

/// A hash of the runtime's sources and compiler. Builds with equal ids simulate identically.
std::string_view build_id();

}  // namespace skulk
