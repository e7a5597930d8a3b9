#include "editors/qt/common/drag_canvas.h"

#include <QMouseEvent>

namespace skulk {

DragCanvas::DragCanvas(Workbench& bench) : bench_(bench), project_(bench.project) {
  setFocusPolicy(Qt::ClickFocus);
  setMouseTracking(true);
  subscriptions_ = {bench_.selection.changed.subscribe([this] { update(); }),
                    bench_.history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
                      // What is being dragged may have gone.
                      if (cause != ChangeCause::preview) drag_ = nullptr;
                    })};
}

void DragCanvas::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  pressed_ = event->position();
  drag_ = begin_drag(event->position());
}

void DragCanvas::mouseMoveEvent(QMouseEvent* event) {
  if (!drag_) return setCursor(cursor_at(event->position()));
  if (pressed_ && (event->position() - *pressed_).manhattanLength() < 4) return;
  pressed_.reset();
  // A copy, since an edit may end the drag.
  const Drag drag = drag_;
  drag(event->position(), event->modifiers());
}

void DragCanvas::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  drag_ = nullptr;
  bench_.history.commit_preview();
  end_drag();
}

void DragCanvas::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Escape || !drag_) return QWidget::keyPressEvent(event);
  drag_ = nullptr;
  bench_.history.cancel_preview();
}

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

}  // namespace skulk
