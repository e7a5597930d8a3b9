#include "editors/qt/analysis/stack_plot.h"

#include <QMouseEvent>
#include <QPainter>

#include "editors/qt/common/drag_canvas.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

Colour series_colour(std::size_t index) {
  constexpr std::array<std::uint32_t, ProfileLog::most_series> palette{
      0x4c9dff, 0xf2b84b, 0x52c981, 0xc58cff, 0xff8a5c, 0x5cd6e0, 0xf07fb4, 0xc3d45a, 0x8d95a3};
  return Colour{palette.at(index)};
}

void StackPlot::plot(Breakdown breakdown, std::optional<std::size_t> singled_out) {
  breakdown_ = std::move(breakdown);
  tops_.clear();
  std::vector<double> sums(breakdown_.steps.size());
  for (std::size_t index = 0; index < breakdown_.series.size(); ++index) {
    if (singled_out.value_or(index) != index) continue;
    std::ranges::transform(sums, breakdown_.series[index].costs, sums.begin(), std::plus());
    tops_.emplace_back(index, sums);
  }
  if (!sums.empty()) {
    first_ = breakdown_.steps.front();
    span_ = std::max(breakdown_.steps.back() - first_, steps_in(5));
    // One spike, such as a wave's appearing, must not flatten the rest.
    std::ranges::sort(sums);
    const double most = std::max(std::min(sums.back(), 2 * sums[sums.size() * 9 / 10]), 0.001);
    every_ = round_step(most / 4);
    top_ = std::ceil(most / every_) * every_;
  }
  update();
}

QPointF StackPlot::pixel_of(Step step, double milliseconds) const {
  return {field().left() + field().width() * (step - first_) / span_,
          field().bottom() - field().height() * std::min(milliseconds / top_, 1.0)};
}

void StackPlot::paint_axes(QPainter& painter) const {
  for (int line = 0; line * every_ < top_ + every_ / 2; ++line) {
    const double y = pixel_of(first_, line * every_).y();
    painter.setPen(qt(colours::raised));
    painter.drawLine(QPointF(field().left(), y), QPointF(field().right(), y));
    painter.setPen(qt(colours::dim));
    painter.drawText(QRectF(0, y - 8, field().left() - 5, 16), Qt::AlignRight | Qt::AlignVCenter,
                     qt(fmt::format("{:.3g} ms", line * every_)));
  }
  const Step every =
      steps_in(round_step(std::max(seconds_in(span_) * 50 / std::max(field().width(), 50.0), 1.0)));
  for (Step step = (first_ + every - 1) / every * every; step <= first_ + span_; step += every)
    painter.drawText(QRectF(pixel_of(step, 0).x() - 25, field().bottom() + 3, 50, 16), Qt::AlignCenter,
                     qt(format_number(seconds_in(step)) + " s"));
}

void StackPlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), qt(colours::sunken));
  painter.setPen(qt(colours::dim));
  if (tops_.empty())
    return painter.drawText(
        rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
        breakdown_.steps.empty() ? "Press Play to see where a step's time goes." : "No tree has run.");
  paint_axes(painter);
  painter.setPen(Qt::NoPen);
  for (auto layer = tops_.rbegin(); layer != tops_.rend(); ++layer) {
    QPolygonF outline{pixel_of(breakdown_.steps.back(), 0), pixel_of(first_, 0)};
    for (std::size_t at = 0; at < breakdown_.steps.size(); ++at)
      outline.append(pixel_of(breakdown_.steps[at], layer->second[at]));
    painter.setBrush(qt(series_colour(layer->first)));
    painter.drawPolygon(outline);
  }
}

void StackPlot::mousePressEvent(QMouseEvent* event) {
  const double share = std::clamp((event->position().x() - field().left()) / field().width(), 0.0, 1.0);
  if (!tops_.empty()) chosen(first_ + static_cast<Step>(std::lround(share * span_)));
}

}  // namespace skulk
