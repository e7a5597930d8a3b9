#include "editors/qt/chart/chart_painter.h"

#include <QPainterPath>

#include "editors/qt/common/theme.h"

namespace skulk {

namespace {

constexpr double state_corner = 9;

void paint_round_state(QPainter& painter, const Project& project, const StateShape& state,
                       const GraphMarks::Mark& mark) {
  const QRectF area = qt(state.box);
  const Colour colour = state.type->facts.colour;
  paint_glow(painter, area, area.width() / 2, mark);
  painter.setPen(marked_pen(mark, QPen(qt(colour), 1.5)));
  painter.setBrush(qt(colours::raised));
  painter.drawEllipse(area);
  if (state.type == &history_type) {
    paint_text(painter, area.adjusted(0, 7, 0, -7),
               project[state.element][history_type.depth] == HistoryType::Depth::deep ? "H*" : "H",
               {colour, 13, QFont::Bold, Qt::AlignHCenter});
  } else {
    painter.setPen(Qt::NoPen);
    painter.setBrush(qt(colour));
    const double radius = state.type == &final_type ? 9 : 14;
    painter.drawEllipse(area.center(), radius, radius);
  }
  paint_text(painter, qt(state.caption()).adjusted(-10, 0, 10, 0), state.title,
             {colours::text, 11, QFont::Normal, Qt::AlignHCenter});
}

void paint_boxed_state(QPainter& painter, const ChartLayout& layout, const StateShape& state,
                       const GraphMarks::Mark& mark) {
  const QRectF area = qt(state.box);
  const Colour colour = state.type->facts.colour;
  const bool is_region = layout.find(state.parent) != nullptr && layout[state.parent].type == &parallel_type;
  paint_glow(painter, area, state_corner,
             state.has_children && !mark.stopped_here ? GraphMarks::Mark() : mark);
  painter.setPen(Qt::NoPen);
  painter.setBrush(qt(colours::raised, state.has_children ? 0.4F : 1));
  painter.drawRoundedRect(area, state_corner, state_corner);

  painter.setBrush(qt(mark.runs() ? colours::hot : colour, shows_text(painter) ? 0.17F : 0.6F));
  painter.drawRoundedRect(QRectF(area.topLeft(), QSizeF(area.width(), StateShape::title_height - 2)),
                          state_corner, state_corner);

  painter.setBrush(Qt::NoBrush);
  painter.setPen(marked_pen(
      mark, QPen(qt(colour, 0.6F), shows_text(painter) ? 1.2 : 0, is_region ? Qt::DashLine : Qt::SolidLine)));
  painter.drawRoundedRect(area, state_corner, state_corner);
  if (!shows_text(painter)) return;
  icon(state.has_tree ? "tree" : state.type->facts.icon, colour)
      .paint(&painter, QRect(area.topLeft().toPoint() + QPoint(8, 5), QSize(16, 16)));
  paint_text(painter, QRectF(area.left() + 29, area.top() + 5.5, area.width() - 33, text_line_height),
             state.title, {colours::text, 12, QFont::DemiBold});
  QRectF line(area.left() + 9, area.top() + StateShape::title_height + 1, area.width() - 14,
              text_line_height);
  // Long lines wrap into whatever room a state without children has to spare.
  double spare = state.has_children ? 0 : std::max(0.0F, state.box.max.y - state.header().max.y - 1);
  for (const std::string& words : state.lines) {
    const double taken = paint_text(painter, line.adjusted(0, 0, 0, spare), words, {colours::dim, 11});
    spare -= taken - text_line_height;
    line.translate(0, taken);
  }
}

void paint_initial_marker(QPainter& painter, const StateShape& state) {
  const Rect box = state.marker();
  const Vec2 start(box.min.x + 4, box.centre().y);
  paint_arrow(painter, std::array{start, Vec2(box.max.x, start.y)}, QPen(qt(colours::text), 1.4));
  painter.drawEllipse(qt(start), 4.5, 4.5);
}

void paint_label(QPainter& painter, const Arrow& edge, const GraphMarks::Mark& mark) {
  const QRectF area = qt(edge.label);
  if (edge.label.distance_to(edge.anchor) > 6) {
    painter.setPen(QPen(qt(colours::dim), 1, Qt::DotLine));
    painter.drawLine(qt(edge.anchor), area.center());
  }
  paint_glow(painter, area, 4, mark);
  painter.setPen(marked_pen(mark, QPen(qt(colours::border), 1)));
  painter.setBrush(qt(colours::line));
  painter.drawRoundedRect(area, 4, 4);
  const double number_width = edge.priority > 0 ? 18 : 0;
  if (edge.priority > 0)
    paint_text(painter, QRectF(area.left(), area.top() + 1.5, number_width, text_line_height),
               std::to_string(edge.priority), {colours::accent, 10, QFont::Bold, Qt::AlignHCenter});
  QRectF line(area.left() + std::max(number_width, 3.0), area.top() + 1.5,
              area.width() - std::max(number_width, 3.0) - 3, text_line_height);
  Colour ink{};
  for (const std::string& words : edge.lines) {
    if (!words.starts_with(' '))
      ink = words.starts_with('[') ? Colour{0x5ed3c4} : words.starts_with('/') ? colours::dim : colours::text;
    paint_text(painter, line, words, {ink, 11, QFont::Normal, Qt::AlignHCenter});
    line.translate(0, text_line_height);
  }
}

}  // namespace

void paint_arrow(QPainter& painter, std::span<const Vec2> points, const QPen& pen) {
  const auto towards = [](Vec2 from, Vec2 to, float most) {
    return from == to ? from : from + glm::normalize(to - from) * std::min(most, glm::distance(from, to) / 2);
  };
  const Vec2 tip = points.back();
  const Vec2 before = points[points.size() - 2];
  const Vec2 back = before == tip ? Vec2(0) : glm::normalize(before - tip) * 9.0F;
  QPainterPath path(qt(points.front()));
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    path.lineTo(qt(towards(points[i], points[i - 1], 8)));
    path.quadTo(qt(points[i]), qt(towards(points[i], points[i + 1], 8)));
  }
  path.lineTo(qt(tip + back / 2.0F));
  painter.strokePath(path, pen);
  const Vec2 aside = Vec2(-back.y, back.x) * 0.48F;
  painter.setPen(Qt::NoPen);
  painter.setBrush(pen.color());
  painter.drawPolygon(QPolygonF({qt(tip), qt(tip + back + aside), qt(tip + back - aside)}));
}

void paint_chart(QPainter& painter, const Project& project, const ChartLayout& layout, const Rect& area,
                 const GraphMarks& marks) {
  for (const StateShape& state : layout.states()) {
    if (!state.box.grown(30).overlaps(area)) continue;
    state.is_round() ? paint_round_state(painter, project, state, marks[state.element])
                     : paint_boxed_state(painter, layout, state, marks[state.element]);
    if (state.is_initial) paint_initial_marker(painter, state);
  }
  // Those that stand out go on top.
  for (const bool marked : {false, true}) {
    for (const Arrow& edge : layout.edges()) {
      const GraphMarks::Mark mark = marks[edge.transition];
      const bool touches_selection = marks[edge.from].selected || marks[edge.to].selected;
      if (marked != (mark.selected || mark.glow > 0 || touches_selection)) continue;
      paint_arrow(
          painter, edge.points,
          marked_pen(mark, touches_selection
                               ? QPen(qt(marks[edge.from].selected ? colours::accent : colours::white), 1.6)
                               : QPen(qt(colours::dim, 0.8F), shows_text(painter) ? 1.3 : 0)));
    }
  }
  if (!shows_text(painter)) return;
  for (const Arrow& edge : layout.edges()) {
    if (edge.label.overlaps(area)) paint_label(painter, edge, marks[edge.transition]);
    const std::size_t middle = edge.points.size() / 2;
    paint_corner_marks(
        painter,
        qt(edge.label.empty()
               ? Rect::around((edge.points[middle - 1] + edge.points[middle]) / 2.0F, Vec2(16, 1))
               : edge.label.grown(3)),
        marks[edge.transition]);
  }
  for (const StateShape& state : layout.states())
    paint_corner_marks(painter, qt(state.box), marks[state.element]);
}

}  // namespace skulk
