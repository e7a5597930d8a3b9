#pragma once

#include <cstddef>

namespace skulk {

/// How often this thread has called operator new.
std::size_t allocations();
/// The bytes that the heap has in use.
std::size_t heap_bytes();

}  // namespace skulk
