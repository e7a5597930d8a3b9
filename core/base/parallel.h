#pragma once

#include <cstddef>
#include <functional>

namespace skulk {

/// Spreads a loop over threads. The base class runs it on the caller's; a host overrides both functions.
class ParallelFor {
 public:
  /// No two calls that overlap in time get the same `worker`, which is below `workers()`.
  using Body = std::function<void(std::size_t begin, std::size_t end, std::size_t worker)>;

  virtual ~ParallelFor() = default;

  [[nodiscard]] virtual std::size_t workers() const { return 1; }
  /// Covers [0, count) exactly once, in ranges of about `grain` or more, and returns when all are done.
  virtual void run(std::size_t count, std::size_t /*grain*/, const Body& body) { body(0, count, 0); }
};

}  // namespace skulk
