#pragma once

#include <QPainter>
#include <unordered_map>
#include <unordered_set>

#include "editors/model/workbench/workbench.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

/// What is drawn on a graph besides the graph itself. An export has none.
struct GraphMarks {
  struct Mark {
    bool selected = false;
    std::optional<Severity> problem;
    Status status = Status::idle;
    float glow = 0;                  ///< How strongly the status shows, from 0 to 1.
    std::optional<bool> breakpoint;  ///< Set if there is a breakpoint; true if it has a condition.
    bool stopped_here = false;
    std::optional<Status> forced;

    [[nodiscard]] bool runs() const { return status == Status::running; }
  };

  GraphMarks() = default;
  explicit GraphMarks(const Workbench& bench);

  [[nodiscard]] Mark operator[](Handle element) const {
    const auto found = marks.find(element);
    return found == marks.end() ? Mark() : found->second;
  }

  std::unordered_map<Handle, Mark> marks;
};

Colour colour_of(Status status);

/// The pen for an outline or a line that has this mark.
QPen marked_pen(const GraphMarks::Mark& mark, const QPen& plain);
void paint_glow(QPainter& painter, const QRectF& area, double corner, const GraphMarks::Mark& mark);
/// The breakpoint at the top left corner, and the problem at the top right.
void paint_corner_marks(QPainter& painter, const QRectF& area, const GraphMarks::Mark& mark);

struct TextStyle {
  Colour colour{};
  int pixels = 12;
  QFont::Weight weight = QFont::Normal;
  Qt::Alignment alignment = Qt::AlignLeft;
};
/// Wraps text onto as many lines as fit, and shortens it if it needs more. Returns the height of the text.
double paint_text(QPainter& painter, const QRectF& area, std::string_view text, const TextStyle& style,
                  bool only_measures = false);
/// Whether the view is near enough for text to be read.
bool shows_text(const QPainter& painter);

}  // namespace skulk
