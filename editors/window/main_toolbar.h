#pragma once

#include <QToolBar>

#include "editors/window/workspace.h"

namespace skulk {

/// The tools, and Play with its clock.
class MainToolbar final : public QToolBar {
 public:
  explicit MainToolbar(Workspace& workspace);

 private:
  QToolButton* add_captioned(const QString& command);
  void offer_archetypes(QToolButton& button);
  void follow_level();

  Workspace& workspace_;
  QLabel* clock_ = plain_label("", "dim");
  Subscription level_subscription_;
  Subscription play_subscription_;
};

}  // namespace skulk
