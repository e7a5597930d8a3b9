#include "editors/qt/common/graph_view.h"

#include <QMouseEvent>
#include <QScrollBar>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {
constexpr double least_zoom = 0.004;
constexpr double most_zoom = 2;
}  // namespace

GraphView::GraphView() {
  constexpr double reach = 2e7;
  setScene(new QGraphicsScene(-reach, -reach, 2 * reach, 2 * reach, this));
  scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
  setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  setViewportUpdateMode(FullViewportUpdate);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setTransformationAnchor(NoAnchor);
  setResizeAnchor(AnchorViewCenter);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setMouseTracking(true);
}

double GraphView::zoom_to_fit(QSizeF size) const {
  const QSizeF room = QSizeF(viewport()->size()) - QSizeF(36, 36);
  return std::clamp(std::min(room.width() / size.width(), room.height() / size.height()), least_zoom, 1.0);
}

void GraphView::frame_area(const QRectF& area) {
  const double zoom = zoom_to_fit(area.size());
  setTransform(QTransform::fromScale(zoom, zoom));
  centerOn(area.center());
  framed_ = area;
}

void GraphView::resizeEvent(QResizeEvent* event) {
  QGraphicsView::resizeEvent(event);
  if (framed_) frame_area(QRectF(*framed_));
}

void GraphView::drawBackground(QPainter* painter, const QRectF& area) {
  painter->fillRect(area, qt(colours::sunken));
  int spacing = 24;
  while (spacing * transform().m11() < 16) spacing *= 2;
  const auto first = [&](double edge) { return static_cast<int>(std::floor(edge / spacing)) * spacing; };
  QPolygonF dots;
  for (int x = first(area.left()); x < area.right(); x += spacing) {
    for (int y = first(area.top()); y < area.bottom(); y += spacing) dots += QPointF(x, y);
  }
  painter->setPen(QPen(qt(colours::border), 0));
  painter->drawPoints(dots);
}

void GraphView::pan(QPoint pixels) {
  framed_.reset();
  horizontalScrollBar()->setValue(horizontalScrollBar()->value() - pixels.x());
  verticalScrollBar()->setValue(verticalScrollBar()->value() - pixels.y());
}

void GraphView::wheelEvent(QWheelEvent* event) {
  const QPoint pixel = event->position().toPoint();
  const QPointF anchor = mapToScene(pixel);
  const double zoom =
      std::clamp(transform().m11() * std::pow(1.0015, event->angleDelta().y()), least_zoom, most_zoom);
  setTransform(QTransform::fromScale(zoom, zoom));
  pan(pixel - mapFromScene(anchor));
}

void GraphView::mousePressEvent(QMouseEvent* event) {
  pressed_at_ = last_position_ = event->pos();
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons().testAnyFlags(Qt::MiddleButton | Qt::RightButton)) pan(event->pos() - last_position_);
  last_position_ = event->pos();
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() == Qt::RightButton && (event->pos() - pressed_at_).manhattanLength() < 4)
    show_menu(event->pos());
}

}  // namespace skulk
