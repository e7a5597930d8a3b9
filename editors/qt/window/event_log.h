#pragma once

#include "editors/qt/common/deferred.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

/// What has happened in the last Play. A click selects the agent.
class EventLog final : public ItemList {
 public:
  explicit EventLog(Shell& shell);

 private:
  void follow_level();
  void add(const LogEntry& entry);

  Workbench& bench_;
  Deferred scroll_later_{[this] { scrollToBottom(); }};
  Subscription level_subscription_;
  std::vector<Subscription> play_subscriptions_;
};

}  // namespace skulk
