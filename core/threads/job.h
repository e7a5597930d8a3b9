#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <optional>
#include <utility>

namespace skulk {

/// Progress and cancellation state, shared between a background job and its owner.
struct Progress {
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> total = 0;  ///< Zero while unknown.
  std::atomic<bool> cancelled = false;
};

/// Runs one piece of work at a time on a thread of its own. Its owner polls for the result.
template <class T>
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { cancel(); }

  /// Cancels what is running, and then calls `work` with a Progress.
  template <class Work>
  void start(Work work) {
    cancel();
    progress_.done = progress_.total = 0;
    progress_.cancelled = false;
    result_ =
        std::async(std::launch::async, [this, work = std::move(work)]() -> T { return work(progress_); });
  }
  /// Tells the work to give up, without waiting for that.
  void interrupt() { progress_.cancelled = true; }
  /// Interrupts the work, waits for it, and drops its result.
  void cancel() {
    interrupt();
    result_ = {};
  }

  /// True from `start` until the result is taken or the job is cancelled.
  [[nodiscard]] bool is_running() const { return result_.valid(); }
  [[nodiscard]] bool is_interrupted() const { return progress_.cancelled; }
  /// Null unless it is running.
  [[nodiscard]] const Progress* progress() const { return is_running() ? &progress_ : nullptr; }
  /// Takes the result, if that is ready.
  std::optional<T> poll() {
    if (!is_running() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return std::nullopt;
    return result_.get();
  }
  /// Waits for the result, and takes it. It must be running.
  T wait() { return result_.get(); }

 private:
  Progress progress_;
  std::future<T> result_;
};

}  // namespace skulk
