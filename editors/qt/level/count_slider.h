#pragma once

#include <QSlider>

#include "editors/model/workbench/workbench.h"

namespace skulk {

/// A logarithmic slider for a wave's count. A drag is one undo step, and Escape cancels it.
class CountSlider final : public QSlider {
 public:
  CountSlider(Workbench& bench, Handle wave);

 protected:
  bool event(QEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void follow();
  void slide();

  Workbench& bench_;
  Handle wave_;
  std::vector<int> counts_;  ///< The count at each slider position.
  bool is_cancelled_ = false;
  Subscription subscription_;
};

}  // namespace skulk
