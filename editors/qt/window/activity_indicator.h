#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

#include "editors/model/workbench/workbench.h"
#include "editors/qt/level/level_view.h"

namespace skulk {

/// The right end of the status bar: what is loading or baking, or else the state of the navmesh.
class ActivityIndicator final : public QWidget {
 public:
  ActivityIndicator(Workbench& bench, const ViewOptions& view);
  void refresh();

 private:
  [[nodiscard]] std::string summary() const;

  Workbench& bench_;
  const ViewOptions& view_;
  QLabel* text_;
  QProgressBar* bar_ = new QProgressBar;
  QToolButton* cancel_;
};

}  // namespace skulk
