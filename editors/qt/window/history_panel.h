#pragma once

#include "editors/qt/common/deferred.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/widgets.h"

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
