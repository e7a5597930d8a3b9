#pragma once

#include <mutex>

#include "runtime/api/session.h"

namespace skulk::api {

/// A thread-safe table of objects, addressed by generational handles. Emptying a slot makes its handles
/// stale.
template <class Handle, class Thing>
class Slots {
 public:
  explicit Slots(std::string_view noun) : noun_(noun) {}

  Handle add(skulk_runtime* runtime, std::shared_ptr<Thing> thing) {
    const std::scoped_lock lock(mutex_);
    const auto free =
        static_cast<std::uint32_t>(std::ranges::find(slots_, nullptr, &Slot::thing) - slots_.begin());
    if (free == slots_.size()) slots_.emplace_back();
    slots_[free].thing = std::move(thing);
    return {runtime, free, slots_[free].generation};
  }

  std::shared_ptr<Thing> find(Handle handle) {
    const std::scoped_lock lock(mutex_);
    return slot_of(handle).thing;
  }

  /// Empties the slot and returns its object, so that the object is freed outside the lock.
  std::shared_ptr<Thing> remove(Handle handle) {
    const std::scoped_lock lock(mutex_);
    Slot& slot = slot_of(handle);
    ++slot.generation;
    return std::move(slot.thing);
  }

 private:
  struct Slot {
    std::shared_ptr<Thing> thing;
    std::uint32_t generation = 1;
  };

  Slot& slot_of(Handle handle) {
    if (handle.slot >= slots_.size() || slots_[handle.slot].generation != handle.generation ||
        !slots_[handle.slot].thing)
      refuse(SKULK_ERROR_STALE, "the {} is gone; drop its handle", noun_);
    return slots_[handle.slot];
  }

  std::string_view noun_;
  std::mutex mutex_;
  std::vector<Slot> slots_;
};

}  // namespace skulk::api

struct skulk_runtime {
  skulk::api::Slots<skulk_pack, const skulk::api::LoadedPack> packs{"pack"};
  skulk::api::Slots<skulk_world, skulk::api::Session> worlds{"world"};
};

namespace skulk::api {

/// From then on, memory is in use, and the allocator cannot be changed.
inline std::atomic<bool> has_made_runtime = false;

template <class Handle>
skulk_runtime& runtime_of(Handle handle) {
  if (handle.runtime == nullptr)
    refuse(SKULK_ERROR_STALE, "the handle is empty; check the call that was to fill it");
  return *handle.runtime;
}

/// Exclusive access to a world's session for one API call. Throws a Refusal if another call has it.
class Visit {
 public:
  explicit Visit(skulk_world world) : session(runtime_of(world).worlds.find(world)) {
    if (session->is_busy.test_and_set())
      refuse(SKULK_ERROR_BUSY,
             "the world is in another call; use it from one thread, and not from its callbacks");
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { session->is_busy.clear(); }

  const std::shared_ptr<Session> session;
};

template <class Work>
skulk_result in_world(skulk_world world, const Work& work) noexcept {
  return guarded([&] {
    const Visit visit(world);
    Session& session = *visit.session;
    if (session.is_broken) refuse(SKULK_ERROR_BROKEN, "an earlier call left the world broken; destroy it");
    try {
      work(session);
    } catch (const Refusal&) {
      throw;
    } catch (...) {
      session.is_broken = true;
      throw;
    }
  });
}

/// As in_world, for work that changes nothing, and so may be done from inside a game's node.
template <class Work>
skulk_result ask_world(skulk_world world, const Work& work) noexcept {
  if (GameCallbacks::world_in_node() == nullptr) return in_world(world, work);
  std::shared_ptr<Session> session;
  const skulk_result found = guarded([&] { session = runtime_of(world).worlds.find(world); });
  if (found != SKULK_OK) return found;
  return &session->world() == GameCallbacks::world_in_node() ? guarded([&] { work(*session); })
                                                             : in_world(world, work);
}

/// Hands the game the bytes that `make` returns, which the session must own.
template <class Make>
skulk_result give_bytes(skulk_world world, const void** bytes, size_t* size, const Make& make) {
  return in_world(world, [&](Session& session) {
    const auto out = std::tie(given(bytes, "bytes"), given(size, "size"));
    const std::string_view made = std::invoke(make, session);
    std::get<0>(out) = made.data();
    std::get<1>(out) = made.size();
  });
}

}  // namespace skulk::api
