#pragma once

namespace skulk {

/// Asks for a cache line, and does not wait for it.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  // Without this, GCC drops each call to a function that does nothing else.
  asm volatile("");
#endif
}

}  // namespace skulk
