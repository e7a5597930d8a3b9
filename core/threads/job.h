#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <utility>

namespace skulk {

/// Shared between long work and whoever watches it.
struct Progress {
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> total = 0;  ///< Zero while unknown.
  std::atomic<bool> cancelled = false;
};

/// Work on a thread of its own, whose owner polls for the result. Destroying it cancels the work and waits.
template <class T>
class Job {
 public:
  template <class Work>
  explicit Job(Work work)
      : result_(std::async(std::launch::async, [this, work = std::move(work)] { return work(progress_); })) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { cancel(); }

  void cancel() { progress_.cancelled = true; }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] bool finished() const {
    return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }
  void wait() const { result_.wait(); }
  /// Waits if need be. Call it once.
  T take() { return result_.get(); }

 private:
  Progress progress_;
  std::future<T> result_;
};

}  // namespace skulk
