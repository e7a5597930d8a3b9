#pragma once

#include <QTimer>
#include <functional>

namespace skulk {

/// Coalesces requests into one call from the event loop. The call comes before the next click or key, so
/// queued input never reaches a panel that still shows what an edit has removed.
class Deferred {
 public:
  explicit Deferred(std::function<void()> work);
  void request();

 private:
  QTimer timer_;
};

}  // namespace skulk
