#pragma once

#include <memory>

#include "core/base/parallel.h"

namespace skulk {

/// A parallel-for on oneTBB.
class ThreadPool final : public ParallelFor {
 public:
  /// Zero threads means one for each core.
  explicit ThreadPool(int threads = 0);
  ~ThreadPool() override;

  [[nodiscard]] std::size_t workers() const override;
  void run(std::size_t count, std::size_t grain, const Body& body) override;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace skulk
