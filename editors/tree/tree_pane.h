#pragma once

#include <QComboBox>

#include "editors/common/widgets.h"
#include "editors/tree/tree_canvas.h"

namespace skulk {

/// A behaviour file's tab: one of its trees, and whose activity is shown on it.
class TreePane final : public Pane {
 public:
  /// The file must hold a tree.
  TreePane(Shell& shell, const Document& document);

  [[nodiscard]] std::string hint() const override { return canvas_->controller.hint(); }
  void frame() override;
  void select_all() override;
  bool step_back() override { return canvas_->controller.cancel(); }
  [[nodiscard]] TreeCanvas& canvas() const { return *canvas_; }

 private:
  void show_tree(Handle tree);
  void follow_play();
  void show_activity();

  Shell& shell_;
  QComboBox* trees_ = new QComboBox;
  QLabel* watching_ = plain_label("", "dim");
  TreeCanvas* canvas_ = nullptr;
  Subscription play_subscription_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
