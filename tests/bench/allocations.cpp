#include "tests/bench/allocations.h"

#include <cstdlib>
#include <new>

#include <malloc.h>

namespace skulk {

namespace {
thread_local std::size_t allocation_count = 0;
}  // namespace

std::size_t allocations() {
  return allocation_count;
}
std::size_t heap_bytes() {
  return mallinfo2().uordblks + mallinfo2().hblkhd;
}

}  // namespace skulk

// Not inlined, or GCC takes the free below for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++skulk::allocation_count;
  void* memory = std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}
