#include "editors/qt/common/curve_edit.h"

#include <QMouseEvent>
#include <QPainter>

#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

CurveEdit::CurveEdit(const PropertyBinding& binding) : binding_(binding) {
  setObjectName("curve:" + qt(binding.property.name));
  setFocusPolicy(Qt::ClickFocus);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setToolTip("Drag a point. Double-click adds one, and a right click removes one.");
}

void CurveEdit::refresh() {
  if (dragged_) return;
  curve_ = Curve::parse(binding_.text().value_or("")).value_or(Curve());
  setFixedHeight(curve_.points.empty() ? 20 : 104);
  Vec2 most(0);
  for (const Vec2 point : curve_.points) most = glm::max(most, point);
  extent_ = {most.x <= 1 ? 1 : std::ceil(most.x * 1.2F), most.y == 0 ? 1 : most.y * 1.25F};
  update();
}

QPointF CurveEdit::pixel_of(Vec2 point) const {
  return {plot().left() + plot().width() * point.x / extent_.x,
          plot().bottom() - plot().height() * point.y / extent_.y};
}

Vec2 CurveEdit::point_at(QPointF pixel) const {
  const Vec2 point =
      Vec2((pixel.x() - plot().left()) / plot().width(), (plot().bottom() - pixel.y()) / plot().height()) *
      extent_;
  return glm::clamp(glm::round(point * 100.0F) / 100.0F, Vec2(0), extent_ * Vec2(1, 2));
}

void CurveEdit::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  if (curve_.points.empty()) {
    painter.setPen(qt(colours::dim));
    return painter.drawText(rect(), Qt::AlignRight | Qt::AlignVCenter, "Double-click to draw one");
  }
  painter.fillRect(plot(), qt(colours::sunken));
  QFont small = font();
  small.setPixelSize(10);
  painter.setFont(small);
  painter.setPen(qt(colours::dim));
  painter.drawText(QRectF(0, plot().top() - 6, plot().left() - 3, 12), Qt::AlignRight,
                   QString::number(extent_.y, 'g', 2));
  painter.drawText(QRectF(plot().bottomLeft() + QPointF(-4, 3), QSizeF(20, 12)), Qt::AlignLeft, "0");
  painter.drawText(QRectF(plot().bottomRight() + QPointF(-40, 3), QSizeF(44, 12)), Qt::AlignRight,
                   qt(format_number(extent_.x)));
  QPolygonF line{pixel_of({0, curve_.at(0)})};
  for (const Vec2 point : curve_.points) line.append(pixel_of(point));
  line.append(pixel_of({extent_.x, curve_.at(extent_.x)}));
  painter.setPen(QPen(qt(colours::accent), 2));
  painter.drawPolyline(line);
  painter.setBrush(Qt::white);
  for (const Vec2 point : curve_.points) painter.drawEllipse(pixel_of(point), 4, 4);
  if (dragged_)
    painter.drawText(plot().adjusted(0, 2, -4, 0), Qt::AlignRight,
                     qt(Curve{{curve_.points[*dragged_]}}.text()));
}

void CurveEdit::commit() {
  dragged_.reset();
  std::ignore = binding_.set(curve_.text());
  refresh();
}

void CurveEdit::mousePressEvent(QMouseEvent* event) {
  const auto near = std::ranges::find_if(
      curve_.points, [&](Vec2 point) { return QLineF(pixel_of(point), event->position()).length() < 9; });
  if (near == curve_.points.end() || dragged_) return;
  if (event->button() == Qt::LeftButton) dragged_ = near - curve_.points.begin();
  if (event->button() != Qt::RightButton || curve_.points.size() == 1) return;
  curve_.points.erase(near);
  commit();
}

void CurveEdit::mouseMoveEvent(QMouseEvent* event) {
  if (!dragged_) return;
  std::vector<Vec2>& points = curve_.points;
  Vec2 point = point_at(event->position());
  if (*dragged_ > 0) point.x = std::max(point.x, points[*dragged_ - 1].x);
  if (*dragged_ + 1 < points.size()) point.x = std::min(point.x, points[*dragged_ + 1].x);
  points[*dragged_] = point;
  update();
}

void CurveEdit::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (dragged_) commit();
}

void CurveEdit::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || curve_.points.size() == Curve::most_points) return;
  if (curve_.points.empty()) {
    curve_.points = {{0, 0}, {0.5F, 0.5F}, {1, 1}};
    return commit();
  }
  const Vec2 point = point_at(event->position());
  curve_.points.insert(std::ranges::upper_bound(curve_.points, point.x, {}, [](Vec2 each) { return each.x; }),
                       point);
  commit();
}

void CurveEdit::keyPressEvent(QKeyEvent* event) {
  event->setAccepted(event->key() == Qt::Key_Escape && dragged_.has_value());
  if (!event->isAccepted()) return;
  dragged_.reset();
  refresh();
}

}  // namespace skulk
