#include "core/threads/thread_pool.h"

#include <optional>
#include <vector>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#ifdef SKULK_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace skulk {
namespace {

/// An ordering that oneTBB guarantees. ThreadSanitizer cannot see into the library, and has to be told.
struct Handover {
#ifdef SKULK_THREAD_SANITIZER
  void give() { __tsan_release(this); }
  void take() { __tsan_acquire(this); }
#else
  void give() {}
  void take() {}
#endif
};

}  // namespace

struct ThreadPool::Arena {
  std::optional<tbb::global_control> oversubscription;
  tbb::task_arena tasks;
  Handover start;
  std::vector<Handover> slots;  ///< For each worker, whose place another thread may take next.
};

ThreadPool::ThreadPool(int threads) : arena_(std::make_unique<Arena>()) {
  const int cores = tbb::info::default_concurrency();
  if (threads > cores)
    arena_->oversubscription.emplace(tbb::global_control::max_allowed_parallelism, threads);
  arena_->tasks.initialize(threads > 0 ? threads : cores);
  arena_->slots.resize(workers());
}

ThreadPool::~ThreadPool() = default;

std::size_t ThreadPool::workers() const {
  return static_cast<std::size_t>(arena_->tasks.max_concurrency());
}

void ThreadPool::run(std::size_t count, std::size_t grain, const Body& body) {
  if (count <= grain || workers() == 1) {
    body(0, count, 0);
    return;
  }
  arena_->start.give();
  arena_->tasks.execute([&] {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain), [&](const auto& range) {
      const auto worker = static_cast<std::size_t>(tbb::this_task_arena::current_thread_index());
      arena_->start.take();
      arena_->slots[worker].take();
      body(range.begin(), range.end(), worker);
      arena_->slots[worker].give();
    });
  });
  for (Handover& slot : arena_->slots) slot.take();
}

}  // namespace skulk
