#pragma once

#include "editors/common/deferred.h"
#include "editors/common/shell.h"
#include "editors/common/widgets.h"

namespace skulk {

/// The undo steps. A click goes back or forward to just after that step.
class HistoryPanel final : public ItemList {
 public:
  explicit HistoryPanel(Workbench& bench);

 private:
  void refresh();

  History& history_;
  Deferred refresh_later_{[this] { refresh(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
