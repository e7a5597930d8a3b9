#include "editors/qt/timeline/schedule_canvas.h"

#include <QPainter>

#include "core/assets/cinematics_types.h"
#include "editors/compiler/project/node_text.h"
#include "editors/model/level/timelines.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

constexpr int ruler_height = 22;
constexpr int lane_height = 19;
constexpr int side_margin = 16;
constexpr double grab_reach = 7;

}  // namespace

ScheduleCanvas::ScheduleCanvas(Workbench& bench, std::function<void(float)> scrub)
    : DragCanvas(bench), scrub_(std::move(scrub)) {
  setObjectName("schedule");
  setToolTip(
      "Drag a part to move it, and its end to stretch it. Drag anywhere else to scrub. Ctrl turns snapping "
      "off.");
}

void ScheduleCanvas::show_object(Handle object) {
  lanes_.clear();
  end_ = seconds_of_object(project_, object);
  float last = end_;
  for (const Handle part : timed_parts_of(project_, object)) {
    const auto* type = static_cast<const TimedType*>(project_.type_of(part));
    lanes_.push_back({part, type, project_[part][type->at],
                      type->length() != nullptr ? project_[part][*type->length()] : 0,
                      qt(sentence_of(project_, part))});
    last = std::max(last, lanes_.back().at);
  }
  // The scale holds still during a drag.
  if (!is_dragging()) span_ = std::max(last * 1.3F, 4.0F);
  setMinimumHeight(ruler_height + lane_height * static_cast<int>(lanes_.size()) + 4);
  update();
}

double ScheduleCanvas::x_of(float seconds) const {
  return side_margin + static_cast<double>(seconds / span_) * (width() - 2 * side_margin);
}

QPoint ScheduleCanvas::pixel_of(float seconds, std::optional<std::size_t> lane) const {
  return {qRound(x_of(seconds)),
          lane ? ruler_height + lane_height * static_cast<int>(*lane) + lane_height / 2 : ruler_height / 2};
}

float ScheduleCanvas::seconds_at(double x, Qt::KeyboardModifiers modifiers) const {
  const auto seconds = static_cast<float>((x - side_margin) / (width() - 2 * side_margin)) * span_;
  return std::clamp(snap(seconds, modifiers.testFlag(Qt::ControlModifier) ? 0.001F : 0.05F), 0.0F, 3600.0F);
}

ScheduleCanvas::Hold ScheduleCanvas::hold_at(QPointF point) const {
  const auto index = static_cast<std::size_t>(std::max(0.0, point.y() - ruler_height) / lane_height);
  if (point.y() < ruler_height || index >= lanes_.size()) return {};
  const Lane& lane = lanes_[index];
  const double end = x_of(lane.at + lane.length);
  const double caption = fontMetrics().horizontalAdvance(lane.caption) + 34;
  if (point.x() < x_of(lane.at) - grab_reach ||
      point.x() > std::max(end + grab_reach, x_of(lane.at) + caption))
    return {};
  return {&lane, lane.length > 0 && std::abs(point.x() - end) <= grab_reach && point.x() > x_of(lane.at) + 3};
}

Qt::CursorShape ScheduleCanvas::cursor_at(QPointF point) const {
  const Hold hold = hold_at(point);
  return hold.lane == nullptr ? Qt::ArrowCursor : hold.is_end ? Qt::SizeHorCursor : Qt::OpenHandCursor;
}

DragCanvas::Drag ScheduleCanvas::begin_drag(QPointF point) {
  const Hold hold = hold_at(point);
  if (hold.lane == nullptr) {
    scrub_(seconds_at(point.x(), {}));
    return [this](QPointF now, Qt::KeyboardModifiers modifiers) { scrub_(seconds_at(now.x(), modifiers)); };
  }
  const Lane lane = *hold.lane;
  bench_.selection.set({lane.part});
  // A key or a pose is edited while looking at it. A command's moment would start Play.
  if (dynamic_cast<const CommandType*>(lane.type) == nullptr) scrub_(lane.at);
  const double grabbed = point.x() - x_of(lane.at + (hold.is_end ? lane.length : 0));
  return [this, lane, is_end = hold.is_end, grabbed](QPointF now, Qt::KeyboardModifiers modifiers) {
    const float seconds = seconds_at(now.x() - grabbed, modifiers);
    bench_.history.preview(is_end ? "Set duration" : "Move in time", [&](Transaction& edit) {
      is_end ? edit.set(lane.part, *lane.type->length(), std::max(seconds - lane.at, 0.0F))
             : edit.set(lane.part, lane.type->at, seconds);
    });
  };
}

void ScheduleCanvas::paint_ruler(QPainter& painter) const {
  painter.fillRect(QRectF(QPointF(x_of(0), 0), QPointF(x_of(end_), height())), qt(colours::sunken));
  const auto step = static_cast<float>(round_step(60.0 * span_ / std::max(width(), 100)));
  for (int tick = 0; static_cast<float>(tick) * step <= span_; ++tick) {
    const float seconds = static_cast<float>(tick) * step;
    painter.setPen(qt(colours::border));
    painter.drawLine(QLineF(x_of(seconds), 4, x_of(seconds), height()));
    painter.setPen(qt(colours::dim));
    painter.drawText(QRectF(x_of(seconds) + 4, 0, 60, ruler_height), Qt::AlignVCenter,
                     qt(format_number(seconds) + " s"));
  }
}

void ScheduleCanvas::paint_lane(QPainter& painter, std::size_t index) const {
  const Lane& lane = lanes_[index];
  const QPointF start = pixel_of(lane.at, index);
  const Colour colour = bench_.selection.contains(lane.part) ? colours::accent : lane.type->facts.colour;
  painter.setPen(QPen(qt(colour), 1));
  painter.setBrush(qt(colour, 0.22F));
  if (lane.length > 0)
    painter.drawRoundedRect(
        QRectF(start - QPointF(0, 8), QPointF(x_of(lane.at + lane.length), start.y() + 8)), 3, 3);
  painter.setBrush(qt(colour));
  painter.drawPolygon(QPolygonF(
      {start - QPointF(6, 0), start - QPointF(0, 6), start + QPointF(6, 0), start + QPointF(0, 6)}));
  icon(lane.type->facts.icon, colour)
      .paint(&painter, QRectF(start + QPointF(10, -7), QSizeF(14, 14)).toRect());
  painter.setPen(qt(colours::text));
  painter.drawText(QRectF(start + QPointF(29, -9), QSizeF(width(), 18)),
                   Qt::AlignVCenter | Qt::TextSingleLine, lane.caption);
}

void ScheduleCanvas::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_ruler(painter);
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) paint_lane(painter, lane);
  if (bench_.level() == nullptr) return;
  const double playhead = x_of(bench_.level()->session.playhead);
  painter.setPen(QPen(Qt::white, 1.5));
  painter.setBrush(Qt::white);
  painter.drawLine(QLineF(playhead, 0, playhead, height()));
  painter.drawPolygon(QPolygonF({{playhead - 4, 0}, {playhead + 4, 0}, {playhead, 6}}));
}

}  // namespace skulk
