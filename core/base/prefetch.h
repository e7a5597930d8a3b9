#pragma once

namespace skulk {

/// Asks for a cache line, and does not wait for it.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  // Without this, GCC drops each call to a function that does nothing else.
  asm volatile("");
}

}  // namespace skulk
