#pragma once

#include <QTimer>
#include <functional>

namespace skulk {

/// Runs once, from the event loop, however often it was asked for. It runs before the next click or key
/// arrives, so input that queued up never meets a panel that still shows what an edit has removed.
class Deferred {
 public:
  explicit Deferred(std::function<void()> work);
  void request();

 private:
  QTimer timer_;
};

}  // namespace skulk
