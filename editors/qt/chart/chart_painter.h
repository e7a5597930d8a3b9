#pragma once

#include "editors/model/chart/chart_layout.h"
#include "editors/qt/graph/graph_marks.h"

namespace skulk {

/// A line with rounded corners and an arrowhead.
void paint_arrow(QPainter& painter, std::span<const Vec2> points, const QPen& pen);
/// Paints the part of the chart that lies in `area`.
void paint_chart(QPainter& painter, const Project& project, const ChartLayout& layout, const Rect& area,
                 const GraphMarks& marks);

}  // namespace skulk
