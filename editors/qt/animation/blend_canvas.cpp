#include "editors/qt/animation/blend_canvas.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPainter>

#include "core/assets/animation_lookup.h"
#include "core/assets/lookup.h"
#include "editors/model/animation/animation_edits.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/common/theme.h"

namespace skulk {

BlendCanvas::BlendCanvas(AnimationSession& session, Shell& shell) : AnimationCanvas(session), shell_(shell) {
  setObjectName("blend-canvas");
  setAcceptDrops(true);
  setMinimumSize(180, 140);
}

Handle BlendCanvas::blend() const {
  const Handle shown = session_.shown();
  return project_.elements().find(shown) != nullptr && project_.type_of(shown) == &blend_type ? shown
                                                                                              : Handle::none;
}

bool BlendCanvas::is_flat() const {
  return !project_[blend()].text(blend_type.y.name);
}

QRectF BlendCanvas::field() const {
  const QRectF all = QRectF(rect()).adjusted(is_flat() ? 24 : 44, 30, -24, -46);
  return is_flat() ? QRectF(all.left(), all.center().y() - 45, all.width(), 90) : all;
}

Vec2 BlendCanvas::place_of(Handle sample) const {
  return {project_[sample][sample_type.x], is_flat() ? 0 : project_[sample][sample_type.y]};
}

Rect BlendCanvas::extent() const {
  if (is_dragging()) return held_extent_;
  Rect extent{{0, is_flat() ? -1 : 0}, {1, 1}};
  for (int axis = 0; const prop::Member* property : {&blend_type.x, &blend_type.y}) {
    if (const Handle parameter =
            member_named(project_, session_.root, "parameter", project_[blend()][*property]);
        parameter != Handle::none) {
      extent.min[axis] = parameter_type.least_of(project_[parameter]);
      extent.max[axis] = std::max(project_[parameter][parameter_type.max],
                                  extent.min[axis] + std::max(0.01F, std::abs(extent.min[axis]) / 1000));
    }
    ++axis;
  }
  for (const Handle sample : children_of(project_, blend(), sample_type))
    extent = {glm::min(extent.min, place_of(sample)), glm::max(extent.max, place_of(sample))};
  return extent;
}

QPointF BlendCanvas::pixel_of(Vec2 place) const {
  const Rect space = extent();
  const Vec2 share = (place - space.min) / (space.max - space.min);
  return field().bottomLeft() + QPointF(share.x * field().width(), -share.y * field().height());
}

Vec2 BlendCanvas::place_at(QPointF pixel, bool snaps) const {
  const Rect space = extent();
  const Vec2 share((pixel.x() - field().left()) / field().width(),
                   (field().bottom() - pixel.y()) / field().height());
  Vec2 place = glm::mix(space.min, space.max, glm::clamp(share, 0.0F, 1.0F));
  for (int axis = 0; axis < 2; ++axis)
    place[axis] =
        snap(place[axis],
             static_cast<float>(round_step((space.max - space.min)[axis] / (snaps ? 70.0F : 700.0F))));
  return {place.x, is_flat() ? 0 : place.y};
}

Handle BlendCanvas::sample_at(QPointF pixel) const {
  if (blend() == Handle::none) return Handle::none;
  const std::vector<Handle> samples = children_of(project_, blend(), sample_type);
  const auto distance = [&](Handle sample) { return QLineF(pixel, pixel_of(place_of(sample))).length(); };
  const auto nearest = std::ranges::min_element(samples, {}, distance);
  return nearest != samples.end() && distance(*nearest) < 9 ? *nearest : Handle::none;
}

void BlendCanvas::move_cursor(QPointF pixel) {
  for (int axis = 0; axis < 2 && session_.motion() != nullptr; ++axis) {
    if (const Index parameter = session_.motion()->axes[axis]; parameter != no_index)
      session_.set_parameter(parameter, place_at(pixel, false)[axis]);
  }
}

AnimationCanvas::Drag BlendCanvas::begin_drag(QPointF point) {
  if (blend() == Handle::none) return {};
  held_extent_ = extent();
  const Handle sample = sample_at(point);
  bench_.selection.set({sample != Handle::none ? sample : blend()});
  move_cursor(sample != Handle::none ? pixel_of(place_of(sample)) : point);
  if (sample == Handle::none)
    return [this](QPointF now, Qt::KeyboardModifiers /*modifiers*/) { move_cursor(now); };
  return [this, sample](QPointF now, Qt::KeyboardModifiers modifiers) {
    const Vec2 place = place_at(now, !modifiers.testFlag(Qt::ControlModifier));
    bench_.history.preview("Move sample", [&](Transaction& edit) {
      edit.set(sample, sample_type.x, place.x);
      if (!is_flat()) edit.set(sample, sample_type.y, place.y);
    });
    move_cursor(pixel_of(place));
  };
}

Qt::CursorShape BlendCanvas::cursor_at(QPointF point) const {
  return sample_at(point) != Handle::none ? Qt::OpenHandCursor : Qt::CrossCursor;
}

void BlendCanvas::contextMenuEvent(QContextMenuEvent* event) {
  const Handle sample = sample_at(event->pos());
  if (sample == Handle::none) return;
  bench_.selection.set({sample});
  shell_.show_selection_menu(event->globalPos());
}

void BlendCanvas::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->hasFormat(clip_mime_type)) event->acceptProposedAction();
}

void BlendCanvas::dropEvent(QDropEvent* event) {
  const Handle clip =
      member_named(project_, session_.root, "clip", event->mimeData()->data(clip_mime_type).toStdString());
  if (clip == Handle::none || blend() == Handle::none) return;
  event->acceptProposedAction();
  bench_.selection.set(
      {add_sample(bench_, session_.character(), blend(), clip, place_at(event->position(), true))});
  move_cursor(event->position());
  setFocus();
}

void BlendCanvas::paint_axes(QPainter& painter) const {
  const Rect space = extent();
  const QRectF box = field();
  for (int axis = 0; axis < (is_flat() ? 1 : 2); ++axis) {
    const double step = round_step((space.max - space.min)[axis] * 42 /
                                   std::max(axis == 0 ? box.width() : box.height(), 42.0));
    for (auto tick = std::llround(std::ceil(space.min[axis] / step));
         static_cast<double>(tick) * step <= space.max[axis] + step / 100; ++tick) {
      const double value = static_cast<double>(tick) * step;
      const QPointF at = pixel_of(Vec2(static_cast<float>(value)));
      painter.setPen(qt(tick == 0 ? colours::border : colours::panel));
      painter.drawLine(axis == 0 ? QLineF(at.x(), box.top(), at.x(), box.bottom())
                                 : QLineF(box.left(), at.y(), box.right(), at.y()));
      painter.setPen(qt(colours::faint));
      painter.drawText(axis == 0 ? QRectF(at.x() - 30, box.bottom() + 8, 60, 14)
                                 : QRectF(0, at.y() - 7, box.left() - 10, 14),
                       static_cast<int>(axis == 0 ? Qt::AlignCenter : Qt::AlignRight | Qt::AlignVCenter),
                       qt(format_number(value)));
    }
  }
  painter.setPen(qt(colours::dim));
  painter.drawText(QRectF(box.left(), box.bottom() + 24, box.width(), 16), Qt::AlignCenter,
                   qt(project_[blend()][blend_type.x]) + " →");
  if (!is_flat()) painter.drawText(QPointF(8, 16), "↑ " + qt(project_[blend()][blend_type.y]));
}

void BlendCanvas::paint_space(QPainter& painter) const {
  const MotionDef& motion = *session_.motion();
  const BlendSpace& space = motion.space;
  const Vec2 cursor = session_.routine().cursor_of(motion);
  const BlendWeights weights = space.weights_at(cursor);
  const auto at = [&](Index point) { return pixel_of(space.points[point]); };
  painter.setPen(Qt::NoPen);
  for (const auto& [a, b, c] : space.triangles) {
    painter.setBrush(qt(blend_colour, weights.of(a) * weights.of(b) * weights.of(c) > 0 ? 0.28F : 0.08F));
    painter.drawPolygon(QPolygonF{at(a), at(b), at(c)});
  }
  for (const auto& [a, b] : space.edges) {
    painter.setPen(QPen(qt(blend_colour, 0.7F), weights.of(a) * weights.of(b) > 0 ? 2.5 : 1));
    painter.drawLine(at(a), at(b));
  }

  Vec2 inside{};
  for (const auto& [point, weight] : weights) inside += space.points[point] * weight;
  const QPointF mark = pixel_of(cursor);
  painter.setPen(QPen(qt(colours::hot), 1, Qt::DashLine));
  painter.drawLine(mark, pixel_of(inside));
  for (Index point = 0; point < space.points.size(); ++point) {
    const float weight = weights.of(point);
    painter.setPen(Qt::NoPen);
    painter.setBrush(qt(clip_colour, 0.3F));
    painter.drawEllipse(at(point), 5 + 13 * weight, 5 + 13 * weight);
    painter.setPen(bench_.selection.contains(session_.character().samples[session_.routine().motion][point])
                       ? QPen(Qt::white, 2)
                       : QPen(qt(colours::line)));
    painter.setBrush(qt(clip_colour));
    painter.drawEllipse(at(point), 5, 5);
    const QString label = qt(session_.character().def.motions[motion.samples[point].clip].id) +
                          (weight > 0 ? qt(fmt::format(" {:.0f}%", 100 * weight)) : "");
    const double wide = painter.fontMetrics().horizontalAdvance(label);
    // Every other one from the left goes below, so that neighbours in a row do not meet.
    const auto further_left = std::ranges::count_if(space.points, [&](Vec2 other) {
      return other.y == space.points[point].y && other.x < space.points[point].x;
    });
    painter.setPen(qt(weight > 0 ? colours::text : colours::dim));
    painter.drawText(QPointF(std::max(2.0, std::min(at(point).x() - wide / 2, width() - wide - 2)),
                             at(point).y() + (further_left % 2 == 0 ? -12 : 22)),
                     label);
  }
  painter.setPen(QPen(qt(colours::hot), 2));
  painter.drawLine(mark - QPointF(8, 0), mark + QPointF(8, 0));
  painter.drawLine(mark - QPointF(0, 8), mark + QPointF(0, 8));
}

void BlendCanvas::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(rect(), qt(colours::sunken));
  if (blend() == Handle::none) return;
  paint_axes(painter);
  if (session_.motion() != nullptr) return paint_space(painter);
  painter.setPen(qt(colours::text));
  painter.drawText(field(), Qt::AlignCenter | Qt::TextWordWrap, "Drag clips here from the list.");
}

}  // namespace skulk
