#pragma once

#include <cstdint>

namespace skulk {

/// Names one element of an open project. It survives edits and undo, is never reused, and is never saved.
enum class Handle : std::uint32_t { none = 0 };

}  // namespace skulk
