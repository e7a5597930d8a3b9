#pragma once

#include <QWidget>

#include "core/base/math.h"
#include "runtime/data/definitions/movement_def.h"

namespace skulk {

/// Plots a row of the movement table: acceleration, deceleration, and the longest and shortest jump.
class MovementPlot final : public QWidget {
 public:
  MovementPlot();

  void show_movement(const MovementDef& movement);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Series {
    QString name;
    std::vector<Vec2> points;
  };
  struct Chart {
    QString title;
    QString x_unit;
    QString y_unit;
    std::vector<Series> series;
  };
  static void paint_chart(QPainter& painter, const Chart& chart, const QRectF& area);

  std::vector<Chart> charts_;
};

}  // namespace skulk
