#pragma once

#include <QWidget>

#include "editors/model/play/profile_log.h"

namespace skulk {

/// The colour of the series at this place in a breakdown.
Colour series_colour(std::size_t index);

/// A stacked area plot of milliseconds per step over time.
class StackPlot final : public QWidget {
 public:
  StackPlot() { setMinimumSize(160, 70); }

  /// A series that is singled out is shown alone.
  void plot(Breakdown breakdown, std::optional<std::size_t> singled_out);
  [[nodiscard]] const Breakdown& breakdown() const { return breakdown_; }
  [[nodiscard]] QPointF pixel_of(Step step, double milliseconds) const;

  /// A moment has been clicked.
  Signal<Step> chosen;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] QRectF field() const { return QRectF(rect()).adjusted(56, 10, -12, -20); }
  void paint_axes(QPainter& painter) const;

  Breakdown breakdown_;
  /// The upper edge of each series that is shown.
  std::vector<std::pair<std::size_t, std::vector<double>>> tops_;
  Step first_ = 0;
  Step span_ = 1;
  double top_ = 1;
  double every_ = 1;  ///< The value between grid lines.
};

}  // namespace skulk
