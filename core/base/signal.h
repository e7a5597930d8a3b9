#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace skulk {

/// Keeps a listener subscribed for as long as it lives.
using Subscription = std::shared_ptr<void>;

/// Calls its listeners in the order in which they subscribed. For one thread.
template <class... Args>
class Signal {
 public:
  using Listener = std::function<void(Args...)>;

  [[nodiscard]] Subscription subscribe(Listener listener) const {
    std::erase_if(listeners_, [](const auto& each) { return each.expired(); });
    auto owned = std::make_shared<Listener>(std::move(listener));
    listeners_.push_back(owned);
    return owned;
  }

  void operator()(Args... args) {
    // A copy, because a listener may subscribe another.
    for (const auto& each : std::vector(listeners_)) {
      if (const auto listener = each.lock()) (*listener)(args...);
    }
  }

 private:
  mutable std::vector<std::weak_ptr<Listener>> listeners_;
};

}  // namespace skulk
