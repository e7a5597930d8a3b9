#pragma once

#include <QToolBar>

#include "editors/qt/window/workspace.h"

namespace skulk {

/// The tools, and Play with its clock.
class MainToolbar final : public QToolBar {
 public:
  explicit MainToolbar(Workspace& workspace);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  QToolButton* add_captioned(const QString& command);
  void add_creation_tools();
  void follow_level();

  Workspace& workspace_;
  std::vector<QToolButton*> captioned_;
  std::map<QToolButton*, int> shelf_widths_;
  int full_width_ = 0;  ///< The toolbar's width with the captions shown.
  QLabel* clock_ = plain_label("", "dim");
  Subscription level_subscription_;
  Subscription play_subscription_;
};

}  // namespace skulk
