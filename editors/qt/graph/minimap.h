#pragma once

#include <QWidget>

namespace skulk {

class GraphCanvas;

/// The whole graph in a corner, while some of it is out of view. A click or a drag moves the view.
class Minimap final : public QWidget {
 public:
  explicit Minimap(GraphCanvas& canvas);

  /// Call it after the graph or the canvas's size has changed.
  void redraw();
  void follow_view();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  GraphCanvas& canvas_;
  QTransform from_graph_;
  QPixmap picture_;  ///< Null while it is out of date.
};

}  // namespace skulk
