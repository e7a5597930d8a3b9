#include "core/threads/thread_pool.h"

#include <optional>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace skulk {

struct ThreadPool::Arena {
  std::optional<tbb::global_control> oversubscription;
  tbb::task_arena tasks;
};

ThreadPool::ThreadPool(int threads) : arena_(std::make_unique<Arena>()) {
  const int cores = tbb::info::default_concurrency();
  if (threads > cores)
    arena_->oversubscription.emplace(tbb::global_control::max_allowed_parallelism, threads);
  arena_->tasks.initialize(threads > 0 ? threads : cores);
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
  arena_->tasks.execute([&] {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain), [&](const auto& range) {
      body(range.begin(), range.end(),
           static_cast<std::size_t>(tbb::this_task_arena::current_thread_index()));
    });
  });
}

}  // namespace skulk
