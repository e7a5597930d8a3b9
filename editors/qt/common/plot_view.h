#pragma once

#include <QWidget>

#include "core/base/signal.h"

namespace skulk {

/// Values with their ranges: as a line in a band over time, or as points with whiskers, one for each label.
class PlotView final : public QWidget {
 public:
  struct Point {
    double x = 0;
    double value = 0;
    double low = 0;
    double high = 0;
  };

  struct Content {
    std::string title;
    std::vector<Point> points;
    std::vector<std::string> labels;  ///< One for each point. If empty, the x axis is in seconds.
    bool is_share = false;            ///< The axis runs from 0 to 100%.
    std::size_t chosen = 0;           ///< Index into `labels`.
  };

  void plot(Content content);
  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] QPointF pixel_of(double x, double value) const;

  Signal<std::size_t> chosen;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] QRectF field() const { return QRectF(rect()).adjusted(48, 26, -14, -22); }
  void paint_axes(QPainter& painter) const;

  Content content_;
  double left_ = 0;
  double right_ = 1;
  double bottom_ = 0;
  double top_ = 1;
  double every_ = 1;  ///< The value between grid lines.
};

}  // namespace skulk
