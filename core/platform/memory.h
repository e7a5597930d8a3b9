#pragma once

#include <cstdlib>

namespace skulk {

// NOLINTBEGIN(cppcoreguidelines-no-malloc)

/// From the C library's heap, or null. The alignment is a power of two.
inline void* allocate_aligned(std::size_t size, std::size_t alignment) {
#ifdef _WIN32
  return _aligned_malloc(size, alignment);
#else
  return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
#endif
}

inline void free_aligned(void* memory) {
#ifdef _WIN32
  _aligned_free(memory);
#else
  std::free(memory);
#endif
}

// NOLINTEND(cppcoreguidelines-no-malloc)

}  // namespace skulk
