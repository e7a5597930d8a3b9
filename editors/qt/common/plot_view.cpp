#include "editors/qt/common/plot_view.h"

#include <QMouseEvent>
#include <QPainter>

#include "editors/qt/common/drag_canvas.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

void PlotView::plot(Content content) {
  content_ = std::move(content);
  const std::vector<Point>& points = content_.points;
  const bool is_over_time = content_.labels.empty();
  left_ = !is_over_time ? -0.5 : points.empty() ? 0 : points.front().x;
  right_ = points.empty() ? 1 : is_over_time ? std::max(points.back().x, left_ + 0.1) : points.back().x + 0.5;
  const double least =
      content_.is_share || points.empty() ? 0 : std::ranges::min(points, {}, &Point::low).low;
  const double most =
      content_.is_share || points.empty() ? 1 : std::ranges::max(points, {}, &Point::high).high;
  every_ = content_.is_share ? 0.25 : round_step(most > least ? (most - least) / 4 : 1);
  bottom_ = std::floor(least / every_) * every_;
  top_ = std::max(std::ceil(most / every_) * every_, bottom_ + every_);
  update();
}

QPointF PlotView::pixel_of(double x, double value) const {
  return {field().left() + field().width() * (x - left_) / (right_ - left_),
          field().bottom() - field().height() * (value - bottom_) / (top_ - bottom_)};
}

void PlotView::paint_axes(QPainter& painter) const {
  const auto write = [&](QRectF box, int alignment, const std::string& text) {
    painter.setPen(qt(colours::dim));
    painter.drawText(box, alignment,
                     fontMetrics().elidedText(qt(text), Qt::ElideRight, static_cast<int>(box.width())));
  };
  for (int line = 0; bottom_ + line * every_ < top_ + every_ / 2; ++line) {
    const double value = bottom_ + line * every_;
    const double y = pixel_of(0, value).y();
    painter.setPen(qt(colours::raised));
    painter.drawLine(QPointF(field().left(), y), QPointF(field().right(), y));
    write({0, y - 8, field().left() - 6, 16}, Qt::AlignRight | Qt::AlignVCenter,
          content_.is_share ? format_number(100 * value) + "%" : format_number(value));
  }
  const double every =
      content_.labels.empty() ? round_step((right_ - left_) * 60 / std::max(field().width(), 60.0)) : 1;
  const double width = field().width() * every / (right_ - left_);
  for (auto tick = static_cast<std::size_t>(std::ceil(left_ / every));
       static_cast<double>(tick) * every <= right_; ++tick) {
    const double x = static_cast<double>(tick) * every;
    write({pixel_of(x, 0).x() - width / 2, field().bottom() + 3, width, 16}, Qt::AlignCenter,
          content_.labels.empty() ? format_number(x) + " s" : content_.labels[tick]);
  }
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), qt(colours::sunken));
  painter.setPen(qt(content_.points.empty() ? colours::dim : colours::text));
  if (content_.points.empty())
    return painter.drawText(rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                            qt(content_.title));
  painter.drawText(QRect(8, 4, width() - 16, 18), Qt::AlignVCenter,
                   fontMetrics().elidedText(qt(content_.title), Qt::ElideRight, width() - 16));
  paint_axes(painter);

  painter.setRenderHint(QPainter::Antialiasing);
  QPolygonF line;
  QPolygonF band;
  for (const Point& point : content_.points) {
    line.append(pixel_of(point.x, point.value));
    band.prepend(pixel_of(point.x, point.low));
    band.append(pixel_of(point.x, point.high));
  }
  painter.setPen(Qt::NoPen);
  painter.setBrush(qt(colours::accent, 0.2F));
  if (content_.labels.empty()) painter.drawPolygon(band);
  painter.setPen(QPen(qt(colours::accent), 2));
  painter.drawPolyline(line);
  for (std::size_t index = 0; index < content_.points.size() && !content_.labels.empty(); ++index) {
    const Point& point = content_.points[index];
    const QColor colour =
        qt(point.x == static_cast<double>(content_.chosen) ? colours::hot : colours::accent);
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(colour);
    painter.drawLine(pixel_of(point.x, point.low), pixel_of(point.x, point.high));
    for (const double end : {point.low, point.high})
      painter.drawLine(pixel_of(point.x, end) - QPointF(5, 0), pixel_of(point.x, end) + QPointF(5, 0));
    painter.drawEllipse(pixel_of(point.x, point.value), 3.5, 3.5);
  }
}

void PlotView::mousePressEvent(QMouseEvent* event) {
  const double x =
      std::round(left_ + (right_ - left_) * (event->position().x() - field().left()) / field().width());
  if (x >= 0 && x < static_cast<double>(content_.labels.size())) chosen(static_cast<std::size_t>(x));
}

}  // namespace skulk
