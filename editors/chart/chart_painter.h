#pragma once

#include "editors/graph/graph_marks.h"
#include "editors/workbench/chart/chart_layout.h"

namespace skulk {

/// A line with rounded corners and an arrowhead.
void paint_arrow(QPainter& painter, std::span<const Vec2> points, const QPen& pen);
/// The part of it that lies in `area`.
void paint_chart(QPainter& painter, const Project& project, const ChartLayout& layout, const Rect& area,
                 const GraphMarks& marks);

}  // namespace skulk
