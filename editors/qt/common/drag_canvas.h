#pragma once

#include <QWidget>

#include "editors/model/workbench/workbench.h"

namespace skulk {

/// A painted part of an editor, on which one drag is one undo step and Escape takes it back.
class DragCanvas : public QWidget {
 public:
  explicit DragCanvas(Workbench& bench);

 protected:
  /// Called for each move of a drag, with the mouse's place.
  using Drag = std::function<void(QPointF, Qt::KeyboardModifiers)>;

  /// Returns the drag that a press here begins, which may be empty.
  virtual Drag begin_drag(QPointF point) = 0;
  virtual void end_drag() {}
  /// The cursor for whatever lies under the mouse.
  [[nodiscard]] virtual Qt::CursorShape cursor_at(QPointF point) const = 0;
  [[nodiscard]] bool is_dragging() const { return drag_ != nullptr; }

  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

  Workbench& bench_;
  const Project& project_;

 private:
  Drag drag_;
  std::optional<QPointF> pressed_;  ///< Where the button was pressed, until the mouse moves away.
  std::vector<Subscription> subscriptions_;
};

/// The smallest number of at least `least` that is 1, 2 or 5 times a power of ten.
double round_step(double least);

}  // namespace skulk
