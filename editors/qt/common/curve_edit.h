#pragma once

#include <QWidget>

#include "core/base/curve.h"
#include "editors/model/commands/property_binding.h"

namespace skulk {

/// A plot of a curve. Drag a point to move it, double-click to add one, and right-click to remove one.
class CurveEdit final : public QWidget {
 public:
  explicit CurveEdit(const PropertyBinding& binding);

  void refresh();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] QRectF plot() const { return QRectF(rect()).adjusted(28, 8, -10, -18); }
  [[nodiscard]] QPointF pixel_of(Vec2 point) const;
  [[nodiscard]] Vec2 point_at(QPointF pixel) const;
  void commit();

  const PropertyBinding& binding_;
  Curve curve_;
  Vec2 extent_{1};
  std::optional<std::size_t> dragged_;
};

}  // namespace skulk
