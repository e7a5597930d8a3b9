#include "editors/qt/window/history_panel.h"

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

HistoryPanel::HistoryPanel(Workbench& bench) : ItemList(""), history_(bench.history) {
  setObjectName("history");
  setRootIsDecorated(false);
  connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
    const std::size_t wanted = std::min<std::size_t>(indexOfTopLevelItem(item), history_.steps().size());
    while (history_.position() > wanted) history_.undo();
    while (history_.position() < wanted) history_.redo();
  });
  subscriptions_ = {bench.documents_changed.subscribe([this] { refresh_later_.request(); }),
                    history_.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
                      if (cause != ChangeCause::preview) refresh_later_.request();
                    })};
  refresh();
}

void HistoryPanel::refresh() {
  const auto rows = static_cast<int>(history_.steps().size()) + 1;
  const auto now = static_cast<int>(history_.position());
  while (topLevelItemCount() > rows) delete topLevelItem(topLevelItemCount() - 1);
  for (int row = 0; row < rows; ++row) {
    QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
    item->setText(0, row == 0 ? "As opened" : qt(history_.steps()[row - 1].label));
    item->setForeground(0, qt(row > now ? colours::faint : colours::text));
  }
  setCurrentItem(topLevelItem(now));
}

}  // namespace skulk
