#include "editors/qt/level/movement_plot.h"

#include <QPainter>

#include "editors/model/base/overlay.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"
#include "runtime/systems/movement/impulses.h"
#include "runtime/systems/movement/ramp.h"

namespace skulk {

namespace {

constexpr int chart_height = 132;

std::vector<Vec2> points_of_ramp(const SpeedRamp& ramp, float seconds) {
  constexpr int samples = 60;
  std::vector<Vec2> points{{0, ramp.rises ? 0 : 100}};
  for (int sample = 0; sample <= samples; ++sample) {
    const float time = seconds * static_cast<float>(sample) / samples;
    points.emplace_back(time, 100 * ramp.at(time));
  }
  return points;
}

std::vector<Vec2> points_of_jump(const MovementDef& movement, bool holds_jump) {
  std::vector<Vec2> points{{0, 0}};
  for (Motor motor{.asked = {.jumps = 1}}; points.size() == 1 || points.back().y > 0;) {
    apply_impulses(movement, {}, {.holds_jump = holds_jump}, {}, motor);
    points.emplace_back(points.back().x + movement.air_speed() * step_seconds,
                        std::max(0.0F, points.back().y + fall(movement, motor)));
  }
  return points;
}

}  // namespace

MovementPlot::MovementPlot() {
  setObjectName("movement-plot");
  setFixedHeight(3 * chart_height);
}

void MovementPlot::show_movement(const MovementDef& movement) {
  const float up_to = std::max({movement.speed_up, movement.sneak_speed_up, movement.sprint_speed_up, 0.1F});
  const float down_to = std::max({movement.slow_down, movement.air_slow_down, 0.1F});
  const auto speeding = [&](float pace) {
    return points_of_ramp(SpeedRamp::speeding_up(movement, pace), up_to);
  };
  const auto slowing = [&](bool on_ground) {
    return points_of_ramp(SpeedRamp::slowing_down(movement, on_ground), down_to);
  };
  charts_ = {
      {"Speeding up", " s", "%", {{"walk", speeding(1)}, {"sneak", speeding(0.5F)}, {"sprint", speeding(2)}}},
      {"Slowing down", " s", "%", {{"ground", slowing(true)}, {"air", slowing(false)}}},
      {"Jump",
       " m",
       " m",
       {{"held", points_of_jump(movement, true)}, {"tapped", points_of_jump(movement, false)}}}};
  update();
}

void MovementPlot::paint_chart(QPainter& painter, const Chart& chart, const QRectF& area) {
  constexpr std::array inks{colours::accent, colours::success, colours::warning};
  const QRectF plot = area.adjusted(38, 22, -4, -18);
  Vec2 extent(1e-3F);
  for (const Series& series : chart.series) {
    for (const Vec2 point : series.points) extent = glm::max(extent, point);
  }
  painter.fillRect(plot, qt(colours::sunken));
  painter.setPen(qt(colours::text));
  painter.drawText(area, Qt::AlignLeft | Qt::AlignTop, chart.title);
  painter.setPen(qt(colours::dim));
  painter.drawText(QRectF(0, plot.top() - 4, plot.left() - 3, 14), Qt::AlignRight,
                   QString::number(extent.y, 'g', 3) + chart.y_unit);
  painter.drawText(QRectF(plot.bottomLeft(), area.bottomRight()), Qt::AlignRight,
                   QString::number(extent.x, 'g', 2) + chart.x_unit);
  double right = area.right();
  for (std::size_t index = chart.series.size(); index-- > 0;) {
    const Series& series = chart.series[index];
    QPolygonF line;
    for (const Vec2 point : series.points)
      line.append({plot.left() + plot.width() * point.x / extent.x,
                   plot.bottom() - plot.height() * point.y / extent.y});
    painter.setPen(QPen(qt(inks.at(index)), 1.8));
    painter.drawPolyline(line);
    painter.drawText(QRectF(area.topLeft(), QPointF(right, plot.top())), Qt::AlignRight | Qt::AlignTop,
                     series.name);
    right -= painter.fontMetrics().horizontalAdvance(series.name) + 8;
  }
}

void MovementPlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QFont small = font();
  small.setPixelSize(11);
  painter.setFont(small);
  for (std::size_t index = 0; index < charts_.size(); ++index)
    paint_chart(painter, charts_[index],
                QRectF(0, chart_height * static_cast<double>(index), width(), chart_height));
}

}  // namespace skulk
