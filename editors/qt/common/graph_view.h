#pragma once

#include <QGraphicsView>

namespace skulk {

/// An endless canvas with a dotted background. The wheel zooms, and the middle or right mouse button pans.
class GraphView : public QGraphicsView {
 public:
  GraphView();

  /// Shows this part of the scene, at no more than life size, and keeps doing so until the user moves the
  /// view.
  void frame_area(const QRectF& area);

  [[nodiscard]] QRectF visible_area() const { return mapToScene(viewport()->rect()).boundingRect(); }
  void centre_on(QPointF point) {
    framed_.reset();
    centerOn(point);
  }

 protected:
  /// The zoom at which an area of this size just fits.
  [[nodiscard]] double zoom_to_fit(QSizeF size) const;
  /// A right click that did not pan.
  virtual void show_menu(QPoint /*position*/) {}

  void drawBackground(QPainter* painter, const QRectF& area) override;
  void wheelEvent(QWheelEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

  std::optional<QRectF> framed_;

 private:
  void pan(QPoint pixels);

  QPoint pressed_at_;
  QPoint last_position_;
};

}  // namespace skulk
