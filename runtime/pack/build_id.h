#pragma once

#include <string_view>

namespace skulk {

/// A hash of the runtime's sources and compiler. Two builds that have the same take the same steps.
std::string_view build_id();

}  // namespace skulk
