#pragma once

#include <QComboBox>

#include "editors/qt/graph/graph_pane.h"

namespace skulk {

/// A tree file's tab. It shows one of the file's trees, or if it has none, what it includes and describes.
class TreePane final : public GraphPane {
 public:
  TreePane(Shell& shell, const Document& document);

  void frame() override;
  void show_tree(Handle tree);

 private:
  void follow_trees();
  [[nodiscard]] QWidget* make_contents_list();

  QComboBox* trees_ = new QComboBox;
  QAction* trees_in_strip_;
  Subscription history_subscription_;
};

}  // namespace skulk
