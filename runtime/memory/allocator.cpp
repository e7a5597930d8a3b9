// The shared library's own operator new and delete, which take their memory from the game's allocator. The
// library has its own copy of the C++ library too, so no block crosses to code that would free it otherwise.
#include <LinearMath/btAlignedAllocator.h>
#include <recastnavigation/DetourAlloc.h>

#include "core/platform/memory.h"
#include "runtime/api/registry.h"

// Formatting returns strings, so it must be done on this side as well.
#ifdef FMT_SHARED
#include <fmt/format-inl.h>
#endif

using namespace skulk::api;

namespace {

constexpr std::size_t usual_alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

skulk_allocator games_allocator{};

/// What the library allocates as it loads, before a game can name an allocator. None of it is ever freed.
alignas(64) std::array<std::byte, 128 << 10U> early_memory;
std::atomic<std::size_t> early_bytes = 0;
std::atomic<bool> has_used_heap = false;

void* allocate(std::size_t size, std::size_t alignment) {
  size = std::max<std::size_t>(size, 1);
  if (games_allocator.allocate != nullptr)
    return games_allocator.allocate(size, alignment, games_allocator.user);
  if (!has_used_heap.load(std::memory_order_relaxed)) {
    const std::size_t rounded = (size + usual_alignment - 1) / usual_alignment * usual_alignment;
    if (!has_made_runtime && alignment <= usual_alignment && size < early_memory.size()) {
      if (const std::size_t start = early_bytes.fetch_add(rounded); start + rounded <= early_memory.size())
        return &early_memory.at(start);
    }
    has_used_heap = true;
  }
  return skulk::allocate_aligned(size, std::max(alignment, usual_alignment));
}

void release(void* memory) {
  const std::less<const void*> is_below;
  if (memory == nullptr ||
      (!is_below(memory, early_memory.data()) && is_below(memory, early_memory.data() + early_memory.size())))
    return;
  games_allocator.release != nullptr ? games_allocator.release(memory, games_allocator.user)
                                     : skulk::free_aligned(memory);
}

void* or_throw(void* memory) {
  return memory != nullptr ? memory : throw std::bad_alloc();
}

}  // namespace

// The C++ library's other forms call these.
void* operator new(std::size_t size) {
  return or_throw(allocate(size, usual_alignment));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return or_throw(allocate(size, static_cast<std::size_t>(alignment)));
}
void operator delete(void* memory) noexcept {
  release(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
  release(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  release(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  release(memory);
}

skulk_result skulk_set_allocator(const skulk_allocator* allocator) {
  return guarded([&] {
    given(given(allocator, "allocator").allocate, "its allocate");
    given(allocator->release, "its release");
    if (has_used_heap || games_allocator.allocate != nullptr)
      refuse(SKULK_ERROR_UNAVAILABLE,
             "the library has memory from another allocator; call this once, before skulk_create_runtime");
    games_allocator = *allocator;
    dtAllocSetCustom([](std::size_t size, dtAllocHint /*hint*/) { return allocate(size, usual_alignment); },
                     release);
    // Bullet does not check for null.
    btAlignedAllocSetCustom([](std::size_t size) { return or_throw(allocate(size, usual_alignment)); },
                            release);
  });
}
