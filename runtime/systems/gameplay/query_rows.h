#pragma once

#include "runtime/systems/gameplay/spatial_query.h"

namespace skulk {

/// A query's step for one run, with its keys and expressions worked out.
struct QueryRow {
  QueryRow(const AgentContext& context, const QueryStep& step, Vec3 target);

  const QueryStep& step;
  float least;
  float most;
  float amount;
  std::vector<Vec3> origins;
};

/// Adds a generator's points. It faults if rings and grids would come to more than max_query_points.
void generate_points(const AgentContext& context, const QueryRow& row, std::vector<QueryPoint>& points);

// These are for all but the filter and the measure that search for paths.
/// With several origins, a point is visible if it is from any, and shielded if it is from all.
bool passes_filter(const AgentContext& context, const QueryRow& row, const QueryPoint& point);
/// From the nearest origin. Infinity if there is none, and the point then gets no score.
float measure_point(const AgentContext& context, const QueryRow& row, Vec3 point);

}  // namespace skulk
