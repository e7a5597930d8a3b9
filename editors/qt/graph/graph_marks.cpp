#include "editors/qt/graph/graph_marks.h"

#include <QApplication>
#include <QRegularExpression>
#include <QTextLayout>

#include "core/assets/chart_types.h"
#include "editors/qt/common/theme.h"

namespace skulk {

GraphMarks::GraphMarks(const Workbench& bench) {
  const Project& project = bench.project;
  // An action's or a tree's marks show on the state or transition that has it.
  const auto shown = [&](Handle element) -> Mark& {
    const bool is_in_chart = project.document_of(element).kind == DocumentKind::chart;
    while (is_in_chart && project[element].parent != Handle::none && !is_state(project.type_of(element)) &&
           project.type_of(element) != &transition_type && project.type_of(element) != &initial_type)
      element = project[element].parent;
    return marks[element];
  };
  for (const Handle element : bench.selection.handles()) marks[element].selected = true;
  for (const Diagnostic& problem : bench.problems()) {
    if (project.elements().find(problem.element) != nullptr &&
        shown(problem.element).problem != Severity::error)
      shown(problem.element).problem = problem.severity;
  }
  const Debugger& debugger = bench.debugger;
  for (const auto& [element, condition] : debugger.breakpoints.all())
    marks[element].breakpoint = !condition.empty();
  if (debugger.session() == nullptr) return;
  marks[debugger.hit()].stopped_here = true;
  for (const auto& [node, result] : debugger.forced()) marks[node].forced = result;
  for (const auto& [element, status, age] : debugger.session()->activity_of(debugger.agent())) {
    constexpr double fade_seconds = 1.5;
    const float glow = status == Status::running ? 1 : static_cast<float>(1 - age / fade_seconds);
    // A subtree may be called from several places.
    if (Mark& mark = marks[element]; !mark.runs() && glow >= mark.glow && glow > 0) {
      mark.status = status;
      mark.glow = glow;
    }
  }
}

Colour colour_of(Status status) {
  switch (status) {
    case Status::running: return colours::hot;
    case Status::success: return colours::success;
    case Status::failure: return colours::error;
    default: return colours::dim;
  }
}

QPen marked_pen(const GraphMarks::Mark& mark, const QPen& plain) {
  if (mark.selected) return {qt(colours::accent), 2.5};
  return mark.glow > 0 ? QPen(qt(colour_of(mark.status), 0.3F + 0.7F * mark.glow), 2.2) : plain;
}

void paint_glow(QPainter& painter, const QRectF& area, double corner, const GraphMarks::Mark& mark) {
  if (mark.glow <= 0 && !mark.stopped_here) return;
  const double width = mark.stopped_here ? 10 : 6;
  painter.setBrush(Qt::NoBrush);
  painter.setPen(QPen(
      mark.stopped_here ? qt(colours::error, 0.6F) : qt(colour_of(mark.status), 0.24F * mark.glow), width));
  painter.drawRoundedRect(area.adjusted(-width / 2, -width / 2, width / 2, width / 2), corner + width / 2,
                          corner + width / 2);
}

void paint_corner_marks(QPainter& painter, const QRectF& area, const GraphMarks::Mark& mark) {
  if (mark.breakpoint) {
    painter.setPen(QPen(qt(colours::sunken), 2));
    painter.setBrush(qt(colours::error));
    painter.drawEllipse(area.topLeft(), 8, 8);
    if (*mark.breakpoint)
      paint_text(painter, QRectF(area.topLeft() - QPointF(8, 8), QSizeF(16, 16)), "?",
                 {colours::white, 11, QFont::Bold, Qt::AlignHCenter});
  }
  if (!mark.problem) return;
  const bool is_error = mark.problem == Severity::error;
  painter.setPen(Qt::NoPen);
  painter.setBrush(qt(colours::sunken));
  painter.drawEllipse(area.topRight(), 9, 9);
  icon(is_error ? "error" : "warning", is_error ? colours::error : colours::warning)
      .paint(&painter, QRect(area.topRight().toPoint() - QPoint(8, 8), QSize(16, 16)));
}

double paint_text(QPainter& painter, const QRectF& area, std::string_view text, const TextStyle& style,
                  bool only_measures) {
  if (text.empty() || !shows_text(painter)) return 0;
  QFont font = QApplication::font();
  font.setPixelSize(style.pixels);
  font.setWeight(style.weight);
  font.setHintingPreference(QFont::PreferNoHinting);
  painter.setFont(font);
  painter.setPen(qt(style.colour));
  constexpr int longest = 400;
  // A long name may break between its words.
  static const QRegularExpression joint("(?<=[a-z])(?=[A-Z])|(?<=_)");
  const QString words = qt(text).left(longest).simplified().replace(joint, QChar(0x200B));
  QTextLayout layout(words, font);
  QTextOption wrapping;
  wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  layout.setTextOption(wrapping);
  layout.beginLayout();
  double height = 0;
  for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
    line.setLineWidth(area.width());
    const bool is_last = height + 2 * text_line_height > area.height() + 1;
    QString part =
        is_last ? QFontMetricsF(font).elidedText(words.mid(line.textStart()), Qt::ElideRight, area.width())
                : words.mid(line.textStart(), line.textLength()).trimmed();
    part.remove(QChar(0x200B));
    if (!only_measures)
      painter.drawText(
          QRectF(area.left(), area.top() + height, area.width(), text_line_height),
          static_cast<int>(style.alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip, part);
    height += text_line_height;
    if (is_last) break;
  }
  return height;
}

bool shows_text(const QPainter& painter) {
  return painter.worldTransform().m11() > 0.27;
}

}  // namespace skulk
