#pragma once

#include <QPainterPath>

#include "editors/model/tree/tree_layout.h"
#include "editors/qt/graph/graph_marks.h"

namespace skulk {

Colour colour_of(NodeKind kind);

/// From a parent's outlet to a child's inlet.
QPainterPath link_path(const TreeLayout& layout, Vec2 from, Vec2 to);
void paint_card(QPainter& painter, const Project& project, const TreeLayout& layout, const Card& card,
                const GraphMarks::Mark& mark);
/// Paints the part of the tree that lies in `area`.
void paint_tree(QPainter& painter, const Project& project, const TreeLayout& layout, const Rect& area,
                const GraphMarks& marks);

}  // namespace skulk
