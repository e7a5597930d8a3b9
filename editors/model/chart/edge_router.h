#pragma once

#include "editors/model/chart/chart_layout.h"

namespace skulk {

/// Above this many edges, routing would take seconds, so lines are straight and labels may overlap.
inline constexpr std::size_t most_routed_lines = 1200;

/// Gives each edge that has no points an orthogonal route, which avoids unrelated states and the other edges.
void route_edges(const ChartLayout& layout, std::span<Arrow> edges);

/// Puts each label that has no place on or near its line, clear of states, titles and the other labels.
void place_labels(const ChartLayout& layout, std::span<Arrow> edges);

Vec2 label_size(const Arrow& edge);

}  // namespace skulk
