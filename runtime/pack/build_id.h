#pragma once

#include <string_view>

namespace skulk {

/// A hash of the runtime's sources. Builds with equal ids lay out their data alike and simulate identically,
/// on any platform.
std::string_view build_id();

}  // namespace skulk
