#include "editors/qt/graph/minimap.h"

#include <QMouseEvent>
#include <QTimer>

#include "editors/qt/common/theme.h"
#include "editors/qt/graph/graph_canvas.h"

namespace skulk {

Minimap::Minimap(GraphCanvas& canvas) : QWidget(&canvas), canvas_(canvas) {
  setObjectName("minimap");
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_NoMousePropagation);
  hide();
}

void Minimap::redraw() {
  picture_ = {};
  const QRectF whole = qt(canvas_.bounds().grown(20));
  if (whole.isEmpty()) return;
  // A long, thin graph is stretched, so that there is something to aim at.
  const QSizeF size = whole.size().scaled(190, 130, Qt::KeepAspectRatio).expandedTo({40, 34});
  from_graph_ = QTransform::fromScale(size.width() / whole.width(), size.height() / whole.height())
                    .translate(-whole.left(), -whole.top());
  resize(size.toSize());
  move(canvas_.width() - width() - 10, canvas_.height() - height() - 10);
  update();
}

void Minimap::follow_view() {
  const bool is_needed = !canvas_.bounds().empty() && !canvas_.visible_area().contains(qt(canvas_.bounds()));
  // Not while the canvas is painting.
  if (is_needed != isVisible()) QTimer::singleShot(0, this, [this, is_needed] { setVisible(is_needed); });
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
  if (picture_.isNull()) {
    picture_ = QPixmap(size() * devicePixelRatio());
    picture_.setDevicePixelRatio(devicePixelRatio());
    picture_.fill(qt(colours::line));
    QPainter small(&picture_);
    small.setRenderHint(QPainter::Antialiasing);
    small.setTransform(from_graph_);
    canvas_.paint_graph(small, canvas_.bounds(), {});
  }
  QPainter painter(this);
  painter.drawPixmap(0, 0, picture_);
  painter.setPen(qt(colours::border));
  painter.drawRect(rect().adjusted(0, 0, -1, -1));
  painter.setPen(qt(colours::accent));
  painter.setBrush(qt(colours::accent, 0.12F));
  painter.drawRect(from_graph_.mapRect(canvas_.visible_area()) & QRectF(rect().adjusted(0, 0, -1, -1)));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
  canvas_.centre_on(from_graph_.inverted().map(event->position()));
}

}  // namespace skulk
